package dev.lockstep.model.plan;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.lockstep.model.Names;

/** How rows become digests. Both sides of a run use the same. */
public enum Method {
  /** The collector reads the rows and hashes their canonical bytes with XXH3. */
  @JsonProperty("streamed")
  STREAMED;

  public String label() {
    return Names.fold(name());
  }
}
