package dev.lockstep.system.support;

import dev.lockstep.platforms.engine.Drivers;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.logging.Logger;

/** Lets the tests write, by a URL with {@link #PREFIX}, through the jars in the drivers' folder. */
final class DroppedDrivers implements Driver {
  static final String PREFIX = "dropped:";
  static final Path FOLDER = Path.of(System.getenv("LOCKSTEP_DRIVERS"));

  static {
    try {
      DriverManager.registerDriver(new DroppedDrivers());
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private DroppedDrivers() {}

  static Optional<String> obstacle(String jar) {
    return Files.exists(FOLDER.resolve(jar))
        ? Optional.empty()
        : Optional.of(jar + " is not in " + FOLDER);
  }

  /** Drops in a folder that holds this class, and the jar of its superclass. */
  static synchronized void pack(String name, Class<?> driver) throws IOException {
    Path folder = Files.createDirectories(FOLDER.resolve(name));
    String entry = driver.getName().replace('.', '/') + ".class";
    var packed = new ByteArrayOutputStream();
    try (var jar = new JarOutputStream(packed);
        InputStream code = driver.getResourceAsStream("/" + entry);
        InputStream base =
            driver
                .getSuperclass()
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .openStream()) {
      jar.putNextEntry(new JarEntry(entry));
      code.transferTo(jar);
      jar.finish();
      // Into new files, since a class loader may have the old ones open.
      Files.copy(
          new ByteArrayInputStream(packed.toByteArray()),
          folder.resolve("driver.jar"),
          StandardCopyOption.REPLACE_EXISTING);
      Files.copy(base, folder.resolve("base.jar"), StandardCopyOption.REPLACE_EXISTING);
    }
  }

  @Override
  public Connection connect(String url, Properties properties) throws SQLException {
    return acceptsURL(url)
        ? Drivers.connect("its jar", url.substring(PREFIX.length()), properties)
        : null;
  }

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith(PREFIX);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 1;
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
  public Logger getParentLogger() {
    return Logger.getGlobal();
  }
}
