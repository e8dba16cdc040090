package dev.saltmill.blackbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Predicate;
import javax.net.ssl.SSLException;

/** A bare connection, for bytes and HTTP/2 frames (RFC 9113) that no client would send. */
record Wire(Socket socket) implements AutoCloseable {
  static final String PREFACE = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";

  static final int DATA = 0;
  static final int HEADERS = 1;
  static final int RESET = 3;
  static final int SETTINGS = 4;
  static final int WINDOW_UPDATE = 8;
  static final int END_STREAM = 1;
  static final int END_HEADERS = 4;

  record Frame(int type, int stream, String payload) {}

  /** Stands for the end of the connection. */
  static final Frame CLOSED = new Frame(-1, 0, "");

  static Wire to(Api port) {
    try {
      var socket = new Socket(InetAddress.getLoopbackAddress(), URI.create(port.url()).getPort());
      socket.setSoTimeout(30_000);
      socket.setTcpNoDelay(true);
      return new Wire(socket);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String frame(int type, int flags, int stream, String payload) {
    var header = ByteBuffer.allocate(9).putInt(payload.length() << 8 | type).put((byte) flags);
    return new String(header.putInt(stream).array(), ISO_8859_1) + payload;
  }

  /** A request's head, with further fields as name, value, name, value. */
  static String head(int stream, int flags, String method, String path, String... more) {
    var block = new StringBuilder();
    for (List<String> fields :
        List.of(
            List.of(":method", method, ":scheme", "http", ":authority", "localhost", ":path", path),
            List.of(more))) {
      for (int i = 0; i < fields.size(); i += 2) {
        block.append('\0').append(literal(fields.get(i))).append(literal(fields.get(i + 1)));
      }
    }
    return frame(HEADERS, flags, stream, block.toString());
  }

  /** RFC 7541, section 5.2, for up to 16 KiB. */
  private static String literal(String text) {
    int over = text.length() - 127;
    return over < 0
        ? (char) text.length() + text
        : "\177" + (char) (over % 128 + 128) + (char) (over / 128) + text;
  }

  Wire send(String bytes) {
    try {
      socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What the server says, up to this text or the end of the connection. */
  String readThrough(String text) {
    var said = new ByteArrayOutputStream();
    try {
      int next = 0;
      while (next >= 0 && !said.toString(ISO_8859_1).endsWith(text)) {
        next = socket.getInputStream().read();
        said.writeBytes(next < 0 ? new byte[0] : new byte[] {(byte) next});
      }
    } catch (SocketException reset) {
      // Closing on unread bytes resets the connection.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return said.toString(ISO_8859_1);
  }

  /** The next such frame, or {@link #CLOSED}. */
  Frame next(Predicate<Frame> wanted) {
    try {
      var in = new DataInputStream(socket.getInputStream());
      while (true) {
        int lengthAndType = in.readInt();
        in.readByte();
        int stream = in.readInt();
        String payload = new String(in.readNBytes(lengthAndType >>> 8), ISO_8859_1);
        var frame = new Frame(lengthAndType & 0xff, stream, payload);
        if (wanted.test(frame)) {
          return frame;
        }
      }
    } catch (EOFException | SocketException | SSLException ended) {
      return CLOSED;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Frame next(int type, int stream) {
    return next(frame -> frame.type() == type && frame.stream() == stream);
  }

  void awaitEnd() {
    next(frame -> false);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
