import java.util.Random;

/** Seeded values that favour the edges of each type. */
class Dice extends Random {
  private static final String[] TEXTS = {"", "a", "é😀", "\uFEFFmark", "\0\n\"\\", "12", "NaN", "x".repeat(300), "\uFFFD"};
  private static final String[] KEYS = {"", "a", "é", "7", "constructor", "toString", "hasOwnProperty"};
  private static final double[] FRACTIONS = {0, -0.0, 0.1, 1e21, 1e-7, 9007199254740992.0, Double.NaN, 1 / 0.0, -1 / 0.0};

  /** Added to each fraction. For JSON it turns -0 into 0, as Java's generic reader and JSON.stringify both do. */
  private final float zero;

  Dice(long seed, boolean json) {
    super(seed * 0x9e3779b97f4a7c15L);
    zero = json ? 0f : -0f;
  }

  @SafeVarargs
  final <T> T pick(T... choices) {
    return choices[nextInt(choices.length)];
  }

  long anyLong() {
    return nextInt(5) == 0 ? pick(Long.MIN_VALUE, Long.MAX_VALUE, 0L, 9007199254740993L, 9007199791611905L) : nextLong() >> nextInt(64);
  }

  int anyInt() {
    return nextInt(5) == 0 ? pick(Integer.MIN_VALUE, Integer.MAX_VALUE, 0) : nextInt() >> nextInt(32);
  }

  double anyDouble() {
    return nextBoolean() ? FRACTIONS[nextInt(FRACTIONS.length)] + zero : Double.longBitsToDouble(nextLong());
  }

  float anyFloat() {
    return nextBoolean() ? (float) FRACTIONS[nextInt(FRACTIONS.length)] + zero : Float.intBitsToFloat(nextInt());
  }

  String text() {
    return pick(TEXTS);
  }

  String key() {
    return pick(KEYS);
  }

  byte[] bytes(int size) {
    byte[] bytes = new byte[size];
    nextBytes(bytes);
    return bytes;
  }

  /** How many items a list or a map gets. Recursive types end because deep ones get none. */
  int size(int depth) {
    return depth > 4 ? 0 : nextInt(4);
  }
}
