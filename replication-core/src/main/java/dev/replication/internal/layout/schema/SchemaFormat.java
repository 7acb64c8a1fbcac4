package dev.replication.internal.layout.schema;

import dev.replication.NetTypeException;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.Quantizer;
import dev.replication.internal.layout.RpcKind;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * The bytes of a schema. Numbers are little-endian, and {@code x*} is a u16 count and that many.
 *
 * <pre>
 * schema  type* rpc* class* input*
 * type    u8 kind, u8 nullable, u8 quantized, [five i64], text name, text* labels, u16* parts
 * rpc     text owner, text name, u8 kind, u8 reliable, u16* parameters, u8 answers, u16* answer
 * class   text name, u8 base, u16 parent + 1, field*, u16* rpcs
 * field   text owner, text name, u8 encoding, u16 type
 * input   i32 format, u16 type
 * text    u8* of UTF-8
 * </pre>
 */
public final class SchemaFormat {
  /** The size of the largest schema. */
  public static final int MAX_BYTES = 4 << 20;

  private static final int MAX_COUNT = 0xffff;

  private SchemaFormat() {}

  /**
   * Returns a schema's bytes.
   *
   * @throws NetTypeException if it is too large for the format
   */
  public static byte[] write(Schema schema) {
    return write(schema, true);
  }

  static byte[] write(Schema schema, boolean withFormerNames) {
    requireAtMost(schema.types().size(), SchemaRules.MAX_TYPES, "types");
    Writer writer = new Writer(new BitWriter(), withFormerNames);
    writer.list(schema.types(), writer::type);
    writer.list(schema.rpcs(), writer::rpc);
    writer.list(schema.classes(), writer::netClass);
    writer.list(schema.inputs(), writer::input);
    requireAtMost(writer.out.byteLength(), MAX_BYTES, "bytes");
    return writer.out.toByteArray();
  }

  /**
   * Reads a peer's schema, in time and memory linear in its size. Every place in the result exists.
   *
   * @throws MalformedDataException if it is not a schema, or is past a limit
   */
  public static Schema read(byte[] bytes) {
    BitReader.atMost(bytes.length, MAX_BYTES, "a schema's size in bytes");
    Reader reader = new Reader(new BitReader(bytes));
    Schema schema =
        new Schema(
            reader.list(reader::type),
            reader.list(reader::rpc),
            reader.list(reader::netClass),
            reader.list(reader::input));
    BitReader.atMost(reader.in.remainingBits() / 8, 0, "the count of bytes after a schema");
    SchemaRules.check(schema);
    return schema;
  }

  private static void requireAtMost(int count, int most, String what) {
    if (count > most) {
      throw new NetTypeException(
          "The schema of these classes has %s %s, and at most %s are allowed. Register fewer classes, or give them fewer members."
              .formatted(count, what, most));
    }
  }

  private record Writer(BitWriter out, boolean withFormerNames) {
    void type(SchemaType type) {
      Quantizer.Grid grid = type.grid();
      constant(type.kind());
      flag(type.nullable());
      flag(grid != null);
      if (grid != null) {
        LongStream.of(grid.min(), grid.max(), grid.step(), grid.firstPoint(), grid.lastCode())
            .forEach(number -> out.writeBits(number, Long.SIZE));
      }
      text(type.name());
      list(type.labels(), this::text);
      list(type.parts(), this::u16);
    }

    void rpc(Schema.Rpc rpc) {
      text(rpc.owner());
      text(rpc.name());
      constant(rpc.kind());
      flag(rpc.reliable());
      list(rpc.parameters(), this::u16);
      flag(rpc.answers());
      list(rpc.answer(), this::u16);
    }

    void netClass(Schema.NetClass type) {
      text(type.name());
      constant(type.base());
      u16(type.parent() + 1);
      list(type.fields(), this::field);
      list(type.rpcs(), this::u16);
    }

    void field(Schema.Field field) {
      text(field.owner());
      text(field.name());
      constant(field.encoding());
      u16(field.type());
    }

    void input(Schema.Input input) {
      out.writeBits(input.format(), Integer.SIZE);
      u16(input.type());
    }

    <T> void list(List<T> items, Consumer<T> writer) {
      u16(items.size());
      items.forEach(writer);
    }

    void text(String text) {
      byte[] bytes =
          (withFormerNames ? text : Name.parse(text).current()).getBytes(StandardCharsets.UTF_8);
      u16(bytes.length);
      out.writeBytes(bytes, 0, bytes.length);
    }

    @SuppressWarnings("EnumOrdinal") // Each enum says that its order is that of the bytes.
    void constant(Enum<?> constant) {
      out.writeBits(constant.ordinal(), Byte.SIZE);
    }

    void flag(boolean set) {
      out.writeBits(set ? 1 : 0, Byte.SIZE);
    }

    void u16(int number) {
      requireAtMost(number, MAX_COUNT, "entries in one list");
      out.writeBits(number, Short.SIZE);
    }
  }

  private record Reader(BitReader in) {
    SchemaType type() {
      return new SchemaType(
          constant(SchemaType.Kind.values()),
          flag(),
          flag() ? new Quantizer.Grid(i64(), i64(), i64(), i64(), i64()) : null,
          text(),
          list(this::text),
          list(this::u16));
    }

    Schema.Rpc rpc() {
      return new Schema.Rpc(
          text(),
          text(),
          constant(RpcKind.values()),
          flag(),
          list(this::u16),
          flag(),
          list(this::u16));
    }

    Schema.NetClass netClass() {
      return new Schema.NetClass(
          text(), constant(Schema.Base.values()), u16() - 1, list(this::field), list(this::u16));
    }

    Schema.Field field() {
      return new Schema.Field(text(), text(), constant(Schema.Encoding.values()), u16());
    }

    Schema.Input input() {
      return new Schema.Input((int) in.readBits(Integer.SIZE), u16());
    }

    /** The list grows as its items arrive, since a count is only a claim. */
    <T> List<T> list(Supplier<T> reader) {
      List<T> items = new ArrayList<>();
      for (int left = u16(); left > 0; left--) {
        items.add(reader.get());
      }
      return List.copyOf(items);
    }

    String text() {
      return new String(in.readBytes(u16()), StandardCharsets.UTF_8);
    }

    <E> E constant(E[] constants) {
      return constants[BitReader.atMost(in.readBits(Byte.SIZE), constants.length - 1, "a kind")];
    }

    boolean flag() {
      return BitReader.atMost(in.readBits(Byte.SIZE), 1, "a flag") == 1;
    }

    int u16() {
      return (int) in.readBits(Short.SIZE);
    }

    long i64() {
      return in.readBits(Long.SIZE);
    }
  }
}
