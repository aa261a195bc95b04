package dev.lockstep.model.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing buffer that is reused from row to row. Numbers are big-endian. */
public final class ByteWriter {
  static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private byte[] array = new byte[256];
  private int size;

  /** The backing array, valid up to {@link #size} and until the next write. */
  public byte[] array() {
    return array;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  public void truncate(int length) {
    size = length;
  }

  public byte[] copy() {
    return Arrays.copyOf(array, size);
  }

  public void putByte(int value) {
    reserve(1);
    array[size++] = (byte) value;
  }

  public void putInt(int value) {
    reserve(Integer.BYTES);
    INT.set(array, size, value);
    size += Integer.BYTES;
  }

  public void putLong(long value) {
    reserve(Long.BYTES);
    LONG.set(array, size, value);
    size += Long.BYTES;
  }

  /** Two bytes and a long, with one check for room. */
  public void putTagged(int tag, int detail, long value) {
    reserve(2 + Long.BYTES);
    byte[] bytes = array;
    int at = size;
    bytes[at] = (byte) tag;
    bytes[at + 1] = (byte) detail;
    LONG.set(bytes, at + 2, value);
    size = at + 2 + Long.BYTES;
  }

  /** A byte, the length and the bytes. */
  public void putTagged(int tag, byte[] bytes, int offset, int length) {
    if (length > Byte.MAX_VALUE) {
      putByte(tag);
      putSized(bytes, offset, length);
      return;
    }
    reserve(2 + length);
    int at = size;
    array[at] = (byte) tag;
    array[at + 1] = (byte) length;
    System.arraycopy(bytes, offset, array, at + 2, length);
    size = at + 2 + length;
  }

  /** Seven bits a byte, so that small counts take one. */
  public void putCount(long value) {
    reserve(10);
    long rest = value;
    while ((rest & ~0x7FL) != 0) {
      array[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    array[size++] = (byte) rest;
  }

  public void put(byte[] bytes, int offset, int length) {
    reserve(length);
    System.arraycopy(bytes, offset, array, size, length);
    size += length;
  }

  /** The length, then the bytes. */
  public void putSized(byte[] bytes, int offset, int length) {
    putCount(length);
    put(bytes, offset, length);
  }

  public void putText(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    putSized(bytes, 0, bytes.length);
  }

  private void reserve(int more) {
    if (more > array.length - size) {
      grow(more);
    }
  }

  private void grow(int more) {
    array =
        Arrays.copyOf(array, Math.max(Math.addExact(size, more), array.length + array.length / 2));
  }
}
