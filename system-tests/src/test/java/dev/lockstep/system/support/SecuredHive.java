package dev.lockstep.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import com.unboundid.ldap.listener.interceptor.InMemoryInterceptedSimpleBindRequest;
import com.unboundid.ldap.listener.interceptor.InMemoryOperationInterceptor;
import com.unboundid.ldap.sdk.LDAPException;
import dev.lockstep.standalone.embedded.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A HiveServer2 that takes Kerberos tickets from a KDC of its own, and passwords that LDAP accepts.
 */
public final class SecuredHive extends HiveServer {
  public static final String PRINCIPAL = "checker@LOCKSTEP.TEST";
  public static final Duration TICKET_LIFE = Duration.ofSeconds(5);

  private static final String SERVICE = "hive/localhost@LOCKSTEP.TEST";
  private static final String PEOPLE = "dc=test";

  private final AtomicInteger binds = new AtomicInteger();

  @Override
  Optional<String> obstacle() {
    return super.obstacle().or(() -> notInstalled("krb5"));
  }

  public Path keytab() {
    return folder().resolve("checker.keytab");
  }

  public Path krb5Conf() {
    return folder().resolve("krb5.conf");
  }

  public String kerberosUrl(Database database) {
    return database.url() + ";principal=" + SERVICE;
  }

  /** How many passwords the directory has been asked to check. */
  public int binds() {
    return binds.get();
  }

  @Override
  String ownerUrl(String database) {
    return readerUrl(database) + ";user=owner;password=" + PASSWORD;
  }

  @Override
  AutoCloseable start(Path folder) throws IOException {
    Child kdc = kdc(folder);
    AutoCloseable hive = super.start(folder);
    return () -> {
      hive.close();
      kdc.close();
    };
  }

  @Override
  Child launch(Path folder, Map<String, String> settings) throws IOException {
    settings.put("hive.server2.authentication", "KERBEROS,LDAP");
    settings.put("hive.server2.authentication.kerberos.principal", SERVICE);
    settings.put(
        "hive.server2.authentication.kerberos.keytab", folder.resolve("hive.keytab").toString());
    settings.put("hive.server2.authentication.ldap.url", "ldap://127.0.0.1:" + directory());
    settings.put("hive.server2.authentication.ldap.userDNPattern", "uid=%s," + PEOPLE);
    settings.put("yarn.resourcemanager.principal", SERVICE);
    // Local Tez cannot run as a principal, so only queries that need no job work here.
    settings.put("hive.server2.tez.initialize.default.sessions", "false");
    writeSite(
        folder.resolve("conf/core-site.xml"), Map.of("hadoop.security.authentication", "kerberos"));
    // With two kinds of login, Hive forgets to register the one for passwords.
    Files.writeString(
        folder.resolve("providers"),
        "security.provider.10=org.apache.hive.service.auth.PlainSaslServer$SaslPlainProvider");
    return super.launch(folder, settings);
  }

  @Override
  List<String> javaOptions() {
    return List.of(
        "-Djava.security.krb5.conf=" + krb5Conf(), "-Djava.security.properties=providers");
  }

  private Child kdc(Path folder) throws IOException {
    Files.writeString(
        krb5Conf(),
        """
        [libdefaults]
        default_realm = LOCKSTEP.TEST
        clockskew = 1
        dns_lookup_kdc = false
        udp_preference_limit = 1
        [realms]
        LOCKSTEP.TEST = {
          kdc = 127.0.0.1:%1$d
          kdc_listen = 127.0.0.1:%1$d
          kdc_tcp_listen = 127.0.0.1:%1$d
          database_name = %2$s/principals
          key_stash_file = %2$s/stash
        }
        """
            .formatted(Ports.any(), folder));
    for (String command :
        List.of(
            "kdb5_util create -s -P master",
            "kadmin.local addprinc -randkey " + SERVICE,
            "kadmin.local addprinc -randkey -maxlife " + TICKET_LIFE.toSeconds() + "s " + PRINCIPAL,
            "kadmin.local ktadd -k hive.keytab " + SERVICE,
            "kadmin.local ktadd -k checker.keytab " + PRINCIPAL)) {
      Child step = krb5(command);
      assertThat(step.exitStatus()).as(step::output).isZero();
    }
    return krb5("krb5kdc -n");
  }

  private Child krb5(String command) {
    List<String> words = new ArrayList<>(List.of(command.split(" ")));
    words.set(0, installed("krb5").resolve("sbin/" + words.get(0)).toString());
    return new Child(
        words,
        Map.of("KRB5_CONFIG", krb5Conf().toString(), "KRB5_KDC_PROFILE", krb5Conf().toString()),
        folder());
  }

  private int directory() {
    try {
      var config = new InMemoryDirectoryServerConfig(PEOPLE);
      config.setListenerConfigs(
          InMemoryListenerConfig.createLDAPConfig(
              "ldap", InetAddress.getLoopbackAddress(), 0, null));
      for (String user : List.of("owner", "checker")) {
        config.addAdditionalBindCredentials("uid=" + user + "," + PEOPLE, PASSWORD);
      }
      config.addInMemoryOperationInterceptor(
          new InMemoryOperationInterceptor() {
            @Override
            public void processSimpleBindRequest(InMemoryInterceptedSimpleBindRequest request) {
              binds.incrementAndGet();
            }
          });
      var server = new InMemoryDirectoryServer(config);
      server.startListening();
      return server.getListenPort();
    } catch (LDAPException e) {
      throw new IllegalStateException(e);
    }
  }
}
