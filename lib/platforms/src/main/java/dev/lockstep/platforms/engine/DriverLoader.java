package dev.lockstep.platforms.engine;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Set;

/**
 * Loads a driver that sees only the JDK. Hive's asks who is logged in by {@code
 * Subject.getSubject}, which fails from Java 24 on, so those calls become {@code Subject.current}.
 */
final class DriverLoader extends URLClassLoader {
  private static final Set<String> ASKING =
      Set.of(
          "org.apache.hive.jdbc.HiveConnection",
          "org.apache.hive.service.auth.TSubjectAssumingTransport",
          "org.apache.hadoop.security.UserGroupInformation");

  static {
    registerAsParallelCapable();
  }

  DriverLoader(String name, List<URL> jars) {
    super(name, jars.toArray(URL[]::new), getPlatformClassLoader());
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (!ASKING.contains(name)) {
      return super.findClass(name);
    }
    try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] mended = mend(in.readAllBytes());
      return defineClass(name, mended, 0, mended.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private byte[] mend(byte[] bytes) {
    var subject = ClassDesc.of("javax.security.auth.Subject");
    var files =
        ClassFile.of(
            ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.defaultResolver()
                    .orElse(ClassHierarchyResolver.ofResourceParsing(this))));
    return files.transformClass(
        files.parse(bytes),
        ClassTransform.transformingMethodBodies((code, element) -> {
          if (element instanceof InvokeInstruction call
              && call.owner().asSymbol().equals(subject)
              && call.name().equalsString("getSubject")) {
            code.pop().invokestatic(subject, "current", MethodTypeDesc.of(subject));
          } else {
            code.with(element);
          }
        }));
  }
}
