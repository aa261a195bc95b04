package dev.lockstep.model.plan;

import com.fasterxml.jackson.annotation.JsonProperty;

/** How rows become digests, as a verdict names it. It changes the cost, and never the answer. */
public enum Method {
  /** The collectors read the rows and hash them. */
  @JsonProperty("streamed")
  STREAMED,
  /** MD5, which nearly every engine has. */
  @JsonProperty("md5")
  MD5,
  /** A fast hash that the engine has built in. */
  @JsonProperty("native")
  NATIVE
}
