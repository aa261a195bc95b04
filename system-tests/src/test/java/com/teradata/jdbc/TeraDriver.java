package com.teradata.jdbc;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;

/**
 * Not Teradata's driver, but the tests' class of its name. It is loaded alone from a jar in the
 * drivers' folder, and passes each login to the stand-in among the tests' own classes.
 */
public final class TeraDriver implements Driver {
  @Override
  public Connection connect(String url, Properties properties) throws SQLException {
    try {
      return (Connection)
          ClassLoader.getSystemClassLoader()
              .loadClass("dev.lockstep.system.teradata.StandInDriver")
              .getMethod("connect", String.class, Properties.class)
              .invoke(null, url, properties);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof SQLException refusal ? refusal : new SQLException(e);
    }
  }

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith("jdbc:teradata://");
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 0;
  }

  @Override
  public int getMinorVersion() {
    return 0;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public java.util.logging.Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }
}
