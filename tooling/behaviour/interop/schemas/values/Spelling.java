import java.util.*;
import java.util.concurrent.Callable;

/** Values that JSON has no form for. The test turns each into the JavaScript value of that name. */
class Spelling {
  static Object bigint(Object digits) {
    return Map.of("$bigint", digits.toString());
  }

  static Object number(double value) {
    return Map.of("$number", Double.toString(value));
  }

  static Object bytes(byte[] bytes) {
    return Map.of("$bytes", HexFormat.of().formatHex(bytes));
  }

  static Object orRefusal(Callable<Object> read) {
    try {
      return read.call();
    } catch (Exception error) {
      return Map.of("$refused", error.toString());
    }
  }
}
