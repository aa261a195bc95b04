package dev.lockstep.model.plan;

/** The function that makes a row's digest, with its input. Both sides of a run use the same. */
public enum Hash {
  /** Of the canonical cells. Only Java computes it. */
  XXH3(Method.STREAMED),
  /** The first 64 bits, of the row as text. SQL and Java compute the same. */
  MD5(Method.MD5),
  /**
   * Likewise, with each text and binary value standing as its own MD5. The row's text is then short
   * and in ASCII, and each column can be hashed in the charset in which one side stores it.
   */
  MD5_CELLS(Method.MD5),
  /** Of each stored value, chained. Presto, Trino, Spark and Java compute the same. */
  XXH64(Method.NATIVE),
  /** PostgreSQL's own hashes of the values. Only SQL computes it. */
  POSTGRES(Method.NATIVE),
  /** Likewise DuckDB's. */
  DUCKDB(Method.NATIVE);

  private final Method method;

  Hash(Method method) {
    this.method = method;
  }

  /** Whether it is of values as one engine stores them, so that both sides must be that engine. */
  public boolean ofOneEngine() {
    return this == POSTGRES || this == DUCKDB;
  }

  public Method method() {
    return method;
  }
}
