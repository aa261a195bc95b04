package dev.lockstep.messaging.store;

/** An entity with a text id. */
public interface Stored {
  String id();
}
