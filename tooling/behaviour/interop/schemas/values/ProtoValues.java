import com.google.protobuf.*;
import com.google.protobuf.Descriptors.*;
import java.nio.file.*;
import java.util.*;

/** Generates Protobuf messages, and spells what Java reads in the form that docs/reference/schema-protobuf.md gives it. */
class ProtoValues {
  /** The files of a descriptor set from protoc, by name. */
  static Map<String, FileDescriptor> load(Path path) throws Exception {
    Map<String, FileDescriptor> files = new HashMap<>();
    for (var file : DescriptorProtos.FileDescriptorSet.parseFrom(Files.readAllBytes(path)).getFileList()) {
      FileDescriptor[] imports = file.getDependencyList().stream().map(files::get).toArray(FileDescriptor[]::new);
      files.put(file.getName(), FileDescriptor.buildFrom(file, imports));
    }
    return files;
  }

  private static List<FieldDescriptor> fieldsOf(Descriptor type) {
    List<FieldDescriptor> fields = new ArrayList<>(type.getFields());
    for (FieldDescriptor extension : type.getFile().getExtensions()) if (extension.getContainingType() == type) fields.add(extension);
    return fields;
  }

  static DynamicMessage parse(Descriptor type, byte[] data) throws Exception {
    ExtensionRegistry registry = ExtensionRegistry.newInstance();
    for (FieldDescriptor extension : type.getFile().getExtensions()) {
      if (extension.getJavaType() != FieldDescriptor.JavaType.MESSAGE) registry.add(extension);
      else registry.add(extension, DynamicMessage.getDefaultInstance(extension.getMessageType()));
    }
    return DynamicMessage.parseFrom(type, data, registry);
  }

  /** About half of the fields that may be unset are. */
  static DynamicMessage generate(Descriptor type, Dice dice, int depth) {
    DynamicMessage.Builder message = DynamicMessage.newBuilder(type);
    boolean entry = type.getOptions().getMapEntry();
    for (FieldDescriptor field : fieldsOf(type)) {
      if (field.isRepeated()) {
        for (int i = dice.size(depth + 2); i > 0; i--) message.addRepeatedField(field, generateValue(field, dice, depth));
      } else if (field.isRequired() || entry || depth < 4 && dice.nextBoolean()) {
        boolean key = entry && field.getNumber() == 1 && field.getJavaType() == FieldDescriptor.JavaType.STRING;
        message.setField(field, key ? dice.key() : generateValue(field, dice, depth));
      }
    }
    return message.build();
  }

  private static Object generateValue(FieldDescriptor field, Dice dice, int depth) {
    return switch (field.getJavaType()) {
      case INT -> dice.anyInt();
      case LONG -> dice.anyLong();
      case FLOAT -> dice.anyFloat();
      case DOUBLE -> dice.anyDouble();
      case BOOLEAN -> dice.nextBoolean();
      case STRING -> dice.text();
      case BYTE_STRING -> ByteString.copyFrom(dice.bytes(dice.nextInt(6)));
      case MESSAGE -> generate(field.getMessageType(), dice, depth + 1);
      case ENUM -> !field.legacyEnumFieldTreatedAsClosed() && dice.nextInt(5) == 0
          ? field.getEnumType().findValueByNumberCreatingIfUnknown(dice.anyInt())
          : dice.pick(field.getEnumType().getValues().toArray(EnumValueDescriptor[]::new));
    };
  }

  static Object spell(Message message) {
    Map<String, Object> object = new TreeMap<>();
    for (FieldDescriptor field : fieldsOf(message.getDescriptorForType())) {
      if (field.getContainingOneof() != null && !message.hasField(field)) continue;
      Object value = message.getField(field);
      String name = field.isExtension() ? "." + field.getFullName() : field.getName();
      if (field.isMapField()) object.put(name, spellMap(field.getMessageType(), (List<?>) value));
      else if (field.isRepeated()) object.put(name, ((List<?>) value).stream().map(item -> spellValue(field, item)).toList());
      else object.put(name, value instanceof Message && !message.hasField(field) ? null : spellValue(field, value));
    }
    return object;
  }

  private static Object spellMap(Descriptor entryType, List<?> entries) {
    FieldDescriptor key = entryType.findFieldByNumber(1);
    FieldDescriptor value = entryType.findFieldByNumber(2);
    Map<String, Object> map = new TreeMap<>();
    for (Object item : entries) {
      Message entry = (Message) item;
      // A generated class sets aside an entry whose proto2 enum it does not know. A DynamicMessage only marks it.
      if (entry.getUnknownFields().hasField(2)) continue;
      map.put(digits(key, entry.getField(key)), spellValue(value, entry.getField(value)));
    }
    return map;
  }

  /** What the older kind's field numbers are enough for: a message stays bytes, and an enum a number. */
  static Object spellOutermost(Message message) {
    Map<String, Object> object = new TreeMap<>();
    for (FieldDescriptor field : message.getDescriptorForType().getFields()) {
      Object value = message.getField(field);
      if (field.isRepeated()) object.put(field.getName(), ((List<?>) value).stream().map(item -> spellOpaque(field, item)).toList());
      else if (message.hasField(field)) object.put(field.getName(), spellOpaque(field, value));
      // The number of a declared default is not registered.
      else if (value instanceof EnumValueDescriptor && field.hasDefaultValue()) object.put(field.getName(), null);
      else object.put(field.getName(), spellOpaque(field, value));
    }
    return object;
  }

  private static Object spellOpaque(FieldDescriptor field, Object value) {
    if (value instanceof Message nested) return Spelling.bytes(nested.toByteArray());
    return value instanceof EnumValueDescriptor symbol ? symbol.getNumber() : spellValue(field, value);
  }

  private static Object spellValue(FieldDescriptor field, Object value) {
    if (value instanceof Message nested) return spell(nested);
    if (value instanceof ByteString bytes) return Spelling.bytes(bytes.toByteArray());
    if (value instanceof Long) return Spelling.bigint(digits(field, value));
    if (value instanceof Integer) return Long.valueOf(digits(field, value));
    if (value instanceof Number number) return Spelling.number(number.doubleValue());
    if (!(value instanceof EnumValueDescriptor symbol)) return value;
    // Of several names for one number, generated classes give the first.
    return symbol.getType().getValues().stream().filter(each -> each.getNumber() == symbol.getNumber())
        .map(each -> (Object) each.getName()).findFirst().orElse(symbol.getNumber());
  }

  private static String digits(FieldDescriptor field, Object value) {
    return switch (field.getType()) {
      case UINT32, FIXED32 -> Integer.toUnsignedString((Integer) value);
      case UINT64, FIXED64 -> Long.toUnsignedString((Long) value);
      default -> value.toString();
    };
  }
}
