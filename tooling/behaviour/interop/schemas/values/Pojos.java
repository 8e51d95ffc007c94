import java.lang.reflect.*;
import java.math.*;
import java.nio.ByteBuffer;
import java.time.*;
import java.util.*;
import org.apache.avro.reflect.AvroSchema;
import org.apache.pulsar.common.util.ObjectMapperFactory;

/** Classes whose definitions Java makes by reflection, and seeded instances of them. */
public class Pojos {
  public enum State { NEW, PAID }

  public static class Scalars {
    public boolean flag;
    public byte tiny;
    public short small;
    public char letter;
    public int count;
    public long id;
    public float share;
    public double total;
    public Byte boxedTiny;
    public Character boxedLetter;
    public Long boxedId;
    public Float boxedShare;
    public String note;
    public State state;
    public byte[] hash;
    public ByteBuffer buffer;
  }

  public static class Base {
    public long inherited;
  }

  public static class Node extends Base {
    public Node next;
    public List<Node> children;
    public Map<String, Node> named;
  }

  public static class Containers {
    public long[] longs;
    public short[] shorts;
    public char[] letters;
    public double[][] grid;
    public String[] words;
    public List<byte[]> blobs;
    public List<List<Long>> nested;
    public Map<String, List<Double>> levels;
    public Map<Integer, Long> byNumber;
    public Map<Long, Base> byId;
    public Map<State, byte[]> byState;
    public Map<UUID, Long> byUuid;
  }

  public static class Library {
    public BigDecimal amount;
    public BigInteger huge;
    public UUID uuid;
    public Instant instant;
    public LocalDate day;
    public LocalTime time;
    public LocalDateTime local;
    @AvroSchema("{\"type\":\"bytes\",\"logicalType\":\"decimal\",\"precision\":20,\"scale\":2}")
    public BigDecimal price;
  }

  static Object generate(Type type, Dice dice, int depth) throws Exception {
    if (type instanceof ParameterizedType generic) {
      Type[] parts = generic.getActualTypeArguments();
      List<Object> list = new ArrayList<>();
      Map<Object, Object> map = new LinkedHashMap<>();
      // Avro's writer fails on an empty map whose keys are not strings.
      int least = parts.length == 2 && parts[0] != String.class ? 1 : 0;
      for (int i = Math.max(least, dice.size(depth)); i > 0; i--) {
        if (parts.length == 1) list.add(generate(parts[0], dice, depth + 1));
        else map.put(parts[0] == String.class ? dice.key() : generate(parts[0], dice, depth), generate(parts[1], dice, depth + 1));
      }
      return parts.length == 1 ? list : map;
    }
    Class<?> kind = (Class<?>) type;
    if (kind.isEnum()) return dice.pick(kind.getEnumConstants());
    if (kind.isArray()) {
      Object array = Array.newInstance(kind.getComponentType(), dice.size(depth));
      for (int i = 0; i < Array.getLength(array); i++) Array.set(array, i, generate(kind.getComponentType(), dice, depth + 1));
      return array;
    }
    if (kind.getEnclosingClass() != Pojos.class) return generateScalar(kind.getSimpleName().toLowerCase(Locale.ROOT), dice);
    Object object = kind.getConstructor().newInstance();
    for (Field field : kind.getFields()) {
      boolean nullable = !field.getType().isPrimitive() && !field.isAnnotationPresent(AvroSchema.class);
      if (!nullable || depth < 4 && dice.nextInt(5) > 0) field.set(object, generate(field.getGenericType(), dice, depth + 1));
    }
    return object;
  }

  private static Object generateScalar(String name, Dice dice) {
    LocalDateTime time = LocalDateTime.ofInstant(Instant.ofEpochMilli(dice.nextLong(-4_000_000_000_000L, 4_000_000_000_000L)), ZoneOffset.UTC);
    return switch (name) {
      case "boolean" -> dice.nextBoolean();
      case "byte" -> (byte) dice.nextInt();
      case "short" -> (short) dice.nextInt();
      case "char", "character" -> dice.pick('a', 'é', '7');
      case "int", "integer" -> dice.anyInt();
      case "long" -> dice.anyLong();
      case "float" -> dice.anyFloat();
      case "double" -> dice.anyDouble();
      case "string" -> dice.text();
      case "bytebuffer" -> ByteBuffer.wrap(dice.bytes(3));
      // In JSON a decimal is read as a number, so these have no more digits than one holds.
      case "bigdecimal" -> BigDecimal.valueOf(dice.anyInt(), 2);
      case "biginteger" -> BigInteger.valueOf(dice.anyLong()).pow(2);
      case "uuid" -> new UUID(dice.nextLong(), dice.nextLong());
      case "instant" -> time.toInstant(ZoneOffset.UTC);
      case "localdate" -> time.toLocalDate();
      case "localtime" -> time.toLocalTime();
      default -> time;
    };
  }

  /** An instance that Java has read from JSON. What has no Avro type is spelt as Jackson writes it. */
  static Object spell(Object value) {
    if (value == null || value instanceof String || value instanceof Boolean) return value;
    if (value instanceof Long) return Spelling.bigint(value);
    if (value instanceof BigInteger huge) return huge.bitLength() > 53 ? Spelling.bigint(huge) : huge;
    if (value instanceof Number) return Spelling.number(Double.parseDouble(value.toString()));
    if (value instanceof byte[] bytes) return Spelling.bytes(bytes);
    if (value instanceof ByteBuffer buffer) return Spelling.bytes(buffer.array());
    if (value instanceof char[] letters) return new String(letters);
    if (value instanceof List<?> list) return list.stream().map(Pojos::spell).toList();
    if (value.getClass().isArray()) {
      return java.util.stream.IntStream.range(0, Array.getLength(value)).mapToObj(i -> spell(Array.get(value, i))).toList();
    }
    Map<String, Object> object = new TreeMap<>();
    if (value instanceof Map<?, ?> map) {
      map.forEach((key, item) -> object.put(key.toString(), spell(item)));
      return object;
    }
    if (value.getClass().getEnclosingClass() != Pojos.class || value instanceof Enum) {
      return ObjectMapperFactory.getMapper().getObjectMapper().valueToTree(value);
    }
    for (Field field : value.getClass().getFields()) object.put(field.getName(), Spelling.orRefusal(() -> spell(field.get(value))));
    return object;
  }
}
