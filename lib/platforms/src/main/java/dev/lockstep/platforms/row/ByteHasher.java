package dev.lockstep.platforms.row;

import dev.lockstep.model.Ids;
import dev.lockstep.model.bytes.ByteReader;
import dev.lockstep.model.plan.Hash;
import java.security.MessageDigest;

/** A {@link Hash} in Java. An instance serves one thread. */
public interface ByteHasher {
  long hash(byte[] bytes, int offset, int length);

  static ByteHasher of(Hash hash) {
    return switch (hash) {
      case XXH3 -> com.dynatrace.hash4j.hashing.Hashing.xxh3_64()::hashBytesToLong;
      case XXH64 -> com.dynatrace.hash4j.hashing.Hashing.xxh64()::hashBytesToLong;
      case MD5 -> {
        MessageDigest md5 = Ids.digest("MD5");
        yield (bytes, offset, length) -> {
          md5.update(bytes, offset, length);
          return new ByteReader(md5.digest()).getLong();
        };
      }
      case POSTGRES ->
          throw new IllegalArgumentException("only PostgreSQL computes its own hashes");
    };
  }
}
