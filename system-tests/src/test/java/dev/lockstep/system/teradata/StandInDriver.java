package dev.lockstep.system.teradata;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.rowset.CachedRowSet;
import javax.sql.rowset.RowSetProvider;

/** Takes Teradata's URLs and SQL, runs them on PostgreSQL, and answers with Teradata's errors. */
public final class StandInDriver {
  /** What a client sent. */
  public record Request(Verb verb, String text) {}

  /** How it was sent. */
  public enum Verb {
    LOGON,
    EXECUTE,
    PREPARE
  }

  private static final Map<String, List<Request>> REQUESTS = new ConcurrentHashMap<>();
  private static final Map<String, CachedRowSet> ANSWERS = new ConcurrentHashMap<>();
  private static final Pattern URL = Pattern.compile("jdbc:teradata://([^/]+)/(.*)");

  private StandInDriver() {}

  public static List<Request> requests(String database) {
    return REQUESTS.computeIfAbsent(database, _ -> new CopyOnWriteArrayList<>());
  }

  /** DATABASE names one of PostgreSQL's, each of whose schemas is a database to the client. */
  public static Connection connect(String url, Properties properties) throws SQLException {
    Matcher parts = URL.matcher(url);
    if (!parts.matches()) {
      throw new SQLException("malformed URL " + url);
    }
    Map<String, String> parameters = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String parameter : parts.group(2).split(",", -1)) {
      String[] pair = parameter.split("=", 2);
      if (pair.length < 2) {
        throw new SQLException(
            "Connection parameter " + parameter + " is missing a value", "HY000", 1324);
      }
      parameters.put(pair[0], pair[1]);
    }
    properties
        .stringPropertyNames()
        .forEach(name -> parameters.put(name, properties.getProperty(name)));
    List<Request> requests = requests(parameters.get("DATABASE"));
    requests.add(new Request(Verb.LOGON, parameters.toString()));
    var login = new Properties();
    login.setProperty("user", parameters.get("USER"));
    login.setProperty("password", parameters.get("PASSWORD"));
    login.setProperty("options", "-c search_path=td,public,syslib,pg_catalog -c jit=off");
    try {
      return session(
          new org.postgresql.Driver()
              .connect(
                  "jdbc:postgresql://%s:%s/%s"
                      .formatted(
                          parts.group(1), parameters.get("DBS_PORT"), parameters.get("DATABASE")),
                  login),
          requests);
    } catch (SQLException e) {
      throw translated(e);
    }
  }

  private static Connection session(Connection real, List<Request> requests) {
    return proxy(
        Connection.class,
        (self, method, args) -> {
          if (method.getName().equals("prepareStatement")) {
            requests.add(new Request(Verb.PREPARE, (String) args[0]));
            args[0] = StandInSql.toPostgres((String) args[0]);
          }
          Object result = method.invoke(real, args);
          return result instanceof Statement statement
              ? statement(method.getReturnType(), statement, requests)
              : result;
        });
  }

  private static Object statement(Class<?> type, Statement real, List<Request> requests) {
    return proxy(
        type,
        (self, method, args) -> {
          if (!method.getName().startsWith("execute") || args == null) {
            return method.invoke(real, args);
          }
          String sql = (String) args[0];
          requests.add(new Request(Verb.EXECUTE, sql));
          return sql.contains(") known")
              ? remembered(real, sql)
              : method.invoke(real, StandInSql.toPostgres(sql));
        });
  }

  /**
   * Each run repeats the self-test, which is slow here. It reads no table, so its answers hold for
   * as long as the site's functions are the same.
   */
  private static ResultSet remembered(Statement statement, String sql) throws SQLException {
    try (ResultSet versions =
        statement.executeQuery(
            "select array_agg(xmin::text order by oid) from pg_proc where oid > 16383")) {
      versions.next();
      String key = versions.getString(1) + sql;
      if (!ANSWERS.containsKey(key)) {
        CachedRowSet answer = RowSetProvider.newFactory().createCachedRowSet();
        answer.populate(statement.executeQuery(StandInSql.toPostgres(sql)));
        ANSWERS.put(key, answer);
      }
      return ANSWERS.get(key).createShared();
    } catch (SQLException e) {
      throw translated(e);
    }
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            StandInDriver.class.getClassLoader(),
            new Class<?>[] {type},
            (self, method, args) -> {
              try {
                return handler.invoke(self, method, args);
              } catch (InvocationTargetException e) {
                throw e.getCause() instanceof SQLException failure
                    ? translated(failure)
                    : e.getCause();
              }
            }));
  }

  /** Each code has the SQLSTATE that Teradata's driver gives it. */
  private static SQLException translated(SQLException failure) {
    return switch (String.valueOf(failure.getSQLState())) {
      case "28P01" ->
          new SQLException("The UserId, Password or Account is invalid.", "28000", 8017);
      case "28000" ->
          new SQLException("The user's right to log on has been revoked.", "08004", 3026);
      case "53300" -> new SQLException("All virtual circuits are currently in use.", "HY000", 8024);
      case "42P01" -> new SQLException(failure.getMessage(), "42S02", 3807);
      case "2201F" -> new SQLException("Bad argument for SQRT function.", "HY000", 2603);
      default -> failure;
    };
  }
}
