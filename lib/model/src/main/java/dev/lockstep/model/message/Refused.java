package dev.lockstep.model.message;

/** The body of an HTTP answer that is no success. */
public record Refused(String error) {}
