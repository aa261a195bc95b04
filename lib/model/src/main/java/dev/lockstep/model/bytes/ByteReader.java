package dev.lockstep.model.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Reads what {@link ByteWriter} wrote. It can be pointed at another array, to spare garbage. */
public final class ByteReader {
  private byte[] array;
  private int position;

  public ByteReader() {
    this(new byte[0]);
  }

  public ByteReader(byte[] array) {
    this.array = array;
  }

  public ByteReader at(byte[] bytes, int offset) {
    array = bytes;
    position = offset;
    return this;
  }

  public byte[] array() {
    return array;
  }

  public int position() {
    return position;
  }

  public boolean hasMore() {
    return position < array.length;
  }

  public void skip(int length) {
    position += length;
  }

  public int getByte() {
    return array[position++] & 0xFF;
  }

  public short getShort() {
    return (short) (getByte() << 8 | getByte());
  }

  public int getInt() {
    position += Integer.BYTES;
    return (int) ByteWriter.INT.get(array, position - Integer.BYTES);
  }

  public long getLong() {
    position += Long.BYTES;
    return (long) ByteWriter.LONG.get(array, position - Long.BYTES);
  }

  public long getCount() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = array[position++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  public int getSize() {
    return Math.toIntExact(getCount());
  }

  public String getText() {
    int length = getSize();
    position += length;
    return new String(array, position - length, length, UTF_8);
  }
}
