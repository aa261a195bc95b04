package dev.lockstep.platforms.engine;

/**
 * An engine that runs in this process, on local files. A connection is opened only if some work
 * needs it, and closed after that work, since an idle one would keep the files' writers out. {@link
 * #connect} does all the setting up.
 */
public interface InProcess extends Engine {}
