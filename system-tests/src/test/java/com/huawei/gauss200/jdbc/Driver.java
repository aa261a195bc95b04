package com.huawei.gauss200.jdbc;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Stands in for the driver of GaussDB(DWS), from a jar in the drivers' folder. It hands over to
 * PostgreSQL's, and does to each statement what GaussDB's parser would, where PostgreSQL cannot be
 * taught to. It sees only the JDK and that driver.
 */
public final class Driver extends org.postgresql.Driver {
  private static final Pattern LITERAL = Pattern.compile("E?'(?:[^']|'')*+'|\"[^\"]*\"");

  /**
   * A word that GaussDB reserves and PostgreSQL does not, or a setting or a command that it lacks.
   */
  private static final Pattern REFUSED =
      Pattern.compile(
          "\\b(buckets|compact|excluded|less|minus|modify|performance|reject|verify|row_security|copy)\\b");

  @Override
  public Connection connect(String url, Properties properties) throws SQLException {
    Connection real = super.connect(url.replace("jdbc:gaussdb:", "jdbc:postgresql:"), properties);
    boolean ora;
    try (Statement statement = real.createStatement();
        ResultSet mode = statement.executeQuery("select d.datcompatibility from pg_database d")) {
      ora = mode.next() && mode.getString(1).equals("ORA");
    }
    return wrap(Connection.class, real, ora);
  }

  private static <T> T wrap(Class<T> type, T real, boolean ora) {
    return type.cast(
        Proxy.newProxyInstance(
            Driver.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              if (method.getName().matches("execute.*|prepareStatement")) {
                arguments[0] = parsed((String) arguments[0], ora);
              }
              try {
                var result = method.invoke(real, arguments);
                return method.getName().equals("createStatement")
                    ? wrap(Statement.class, (Statement) result, ora)
                    : result;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }

  private static String parsed(String sql, boolean ora) throws SQLException {
    Matcher refused = REFUSED.matcher(LITERAL.matcher(sql).replaceAll(""));
    if (refused.find()) {
      throw new SQLException("syntax error at or near \"" + refused.group() + "\"", "42601");
    }
    String text = sql.replace("set local behavior_compat_options", "set local gauss.options");
    return !ora
        ? text
        : LITERAL
            .matcher(text)
            .replaceAll(literal ->
                literal.group().matches("E?''")
                    ? "null"
                    : Matcher.quoteReplacement(literal.group()))
            .replaceAll("(::| as )date\\b|\\bdate(?= ')", "$1timestamp(0)");
  }
}
