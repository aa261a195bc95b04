package dev.lockstep.model.message;

/** The answer to a request whose result will have this id. */
public record Started(String id) {}
