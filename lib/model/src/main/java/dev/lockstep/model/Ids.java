package dev.lockstep.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** Derived ids: the same parts give the same id in every process. */
public final class Ids {
  private Ids() {}

  public static String of(String... parts) {
    return of(List.of(parts));
  }

  public static String of(List<String> parts) {
    MessageDigest digest = digest("SHA-256");
    for (String part : parts) {
      digest.update((part.length() + ":" + part).getBytes(UTF_8));
    }
    return HexFormat.of().formatHex(digest.digest(), 0, 16);
  }

  public static MessageDigest digest(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
