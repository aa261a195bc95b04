package dev.lockstep.platforms.engine;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import org.jspecify.annotations.Nullable;

/**
 * Sockets that read a long answer in large gulps. A reader that blocks is woken for every small
 * packet, and on one machine the sender pays for that.
 */
public final class BulkSockets extends javax.net.SocketFactory {
  private static final int GULP_BYTES = 256 << 10;

  /** Shorter answers are never held up. */
  private static final int LONG_ANSWER_BYTES = 1 << 20;

  private static final long PAUSE_NANOS = 1_000_000;

  /** The drivers make their sockets unconnected. */
  @Override
  public Socket createSocket() {
    return new BulkSocket();
  }

  @Override
  public Socket createSocket(String host, int port) throws IOException {
    return createSocket(InetAddress.getByName(host), port);
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress localHost, int localPort)
      throws IOException {
    return createSocket(InetAddress.getByName(host), port, localHost, localPort);
  }

  @Override
  public Socket createSocket(InetAddress host, int port) throws IOException {
    return createSocket(host, port, null, 0);
  }

  @Override
  public Socket createSocket(
      InetAddress host, int port, @Nullable InetAddress localHost, int localPort)
      throws IOException {
    Socket socket = createSocket();
    socket.bind(new InetSocketAddress(localHost, localPort));
    socket.connect(new InetSocketAddress(host, port));
    return socket;
  }

  private static final class BulkSocket extends Socket {
    private @Nullable Gulps input;
    private volatile long answerBytes;
    private volatile boolean closed;

    /** A driver asks before each row, and the JDK would take a lock. */
    @Override
    public boolean isClosed() {
      return closed;
    }

    /** The flag comes last, since the JDK does nothing for a socket that says it is closed. */
    @Override
    public synchronized void close() throws IOException {
      try {
        super.close();
      } finally {
        closed = true;
      }
    }

    @Override
    public synchronized InputStream getInputStream() throws IOException {
      if (input == null) {
        input = new Gulps(super.getInputStream());
      }
      return input;
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
      return new java.io.FilterOutputStream(super.getOutputStream()) {
        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
          answerBytes = 0;
          out.write(bytes, offset, length);
        }
      };
    }

    private final class Gulps extends java.io.BufferedInputStream {
      Gulps(InputStream socket) {
        super(socket, GULP_BYTES);
      }

      @Override
      public synchronized int read(byte[] bytes, int offset, int length) throws IOException {
        if (pos == count) {
          long sofar = answerBytes + count;
          answerBytes = sofar;
          if (sofar > LONG_ANSWER_BYTES && in.available() < GULP_BYTES / 4) {
            java.util.concurrent.locks.LockSupport.parkNanos(PAUSE_NANOS);
          }
        }
        return super.read(bytes, offset, pos < count ? Math.min(length, count - pos) : length);
      }
    }
  }
}
