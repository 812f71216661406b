// What the prover knows of the JDK, each fact also run on the JVM.
#include "prove/execution.h"

static const char FRAME[] = "class A { CASE }";

static const Case CASES[] = {
    {"a string is empty", "boolean f(String s) { return `s.length() == 0`s.isEmpty()`; }", PROVED,
     NULL},
    {"a string is not blank", "boolean f(String s) { return `s.length() == 0`s.isBlank()`; }",
     DIVERGES(1), NULL},
    {"a length is not negative", "boolean f(String s) { return `s.length() > 0`s.length() != 0`; }",
     PROVED, NULL},
    {"a string's length stays",
     "int f(String s, Object o) { `s.length(); o.toString(); "
     "return s.length();`int n = s.length(); o.toString(); return n;` }",
     PROVED, NULL},
    {"a length checks for null", "void f(String s) { `s.length();`` }", DIVERGES(1), NULL},
    {"an empty ArrayList",
     "boolean f(boolean b) { var c = new ArrayList<String>(); if (b) c.add(\"\"); "
     "return `c.size() == 0`c.isEmpty()`; }",
     PROVED, NULL},
    {"an empty LinkedList",
     "boolean f(boolean b) { var c = new LinkedList<String>(); if (b) c.add(\"\"); "
     "return `c.size() == 0`c.isEmpty()`; }",
     PROVED, NULL},
    {"an empty ArrayDeque",
     "boolean f(boolean b) { var c = new ArrayDeque<String>(); if (b) c.add(\"\"); "
     "return `c.size() == 0`c.isEmpty()`; }",
     PROVED, NULL},
    {"an empty HashSet",
     "boolean f(boolean b) { var c = new HashSet<String>(); if (b) c.add(\"\"); "
     "return `c.size() == 0`c.isEmpty()`; }",
     PROVED, NULL},
    {"an empty LinkedHashSet",
     "boolean f(boolean b) { var c = new LinkedHashSet<String>(); if (b) c.add(\"\"); "
     "return `c.size() == 0`c.isEmpty()`; }",
     PROVED, NULL},
    {"an empty HashMap",
     "boolean f(boolean b) { var c = new HashMap<String, String>(); if (b) c.put(\"\", \"\"); "
     "return `c.size() == 0`c.isEmpty()`; }",
     PROVED, NULL},
    {"an empty LinkedHashMap",
     "boolean f(boolean b) { var c = new LinkedHashMap<String, String>(); "
     "if (b) c.put(\"\", \"\"); return `c.size() == 0`c.isEmpty()`; }",
     PROVED, NULL},
    {"an empty TreeMap",
     "boolean f(boolean b) { var c = new TreeMap<String, String>(); if (b) c.put(\"\", \"\"); "
     "return `c.size() == 0`c.isEmpty()`; }",
     PROVED, NULL},

    {"a list in a final field",
     "final List<A> c = new ArrayList<>(); boolean f() { return `c.size() == 0`c.isEmpty()`; }",
     PROVED, NULL},
    {"any list", "boolean f(List<?> c) { return `c.size() == 0`c.isEmpty()`; }", DIVERGES(1), NULL},
    {"any ArrayList", "boolean f(ArrayList<?> c) { return `c.size() == 0`c.isEmpty()`; }",
     DIVERGES(1), NULL},
    {"a collection's size changes",
     "int f() { var c = new ArrayList<A>(); `c.add(this); "
     "return c.size();`int n = c.size(); c.add(this); return n;` }",
     DIVERGES(1), NULL},

    {"requireNonNull and getClass",
     "void f(Object o) { `Objects.requireNonNull(o)`o.getClass()`; }", PROVED, NULL},
    {"requireNonNull returns its argument",
     "Object f(Object o) { `return Objects.requireNonNull(o);`Objects.requireNonNull(o); "
     "return o;` }",
     PROVED, NULL},
    {"requireNonNull throws", "Object f(Object o) { return `Objects.requireNonNull(o)`o`; }",
     DIVERGES(1), NULL},
    {"requireNonNull asks for its message",
     "void f(Object o) { Objects.requireNonNull(o`, () -> { throw new Error(); }``); }",
     DIVERGES(1), NULL},

    {"a boxed boolean", "boolean f(boolean a) { `Boolean b = a; return b;`return a;` }", PROVED,
     NULL},
    {"a boxed byte", "byte f(byte a) { `Byte b = a; return b;`return a;` }", PROVED, NULL},
    {"a boxed char", "char f(char a) { `Character b = a; return b;`return a;` }", PROVED, NULL},
    {"a boxed short", "short f(short a) { `Short b = a; return b;`return a;` }", PROVED, NULL},
    {"a boxed int", "int f(int a) { `Integer b = a; return b;`return a;` }", PROVED, NULL},
    {"a boxed long", "long f(long a) { `Long b = a; return b;`return a;` }", PROVED, NULL},
    {"a boxed float", "float f(float a) { `Float b = a; return b;`return a;` }", PROVED, NULL},
    {"a boxed double", "double f(double a) { `Double b = a; return b;`return a;` }", PROVED, NULL},

    {"unboxed as another type", "int f(int a) { return `Integer.valueOf(a).byteValue()`a`; }",
     DIVERGES(1), NULL},
    {"another box", "Object f(short a) { return `Short`Integer`.valueOf(a); }", DIVERGES(1), NULL},
    {"unboxed once", "int f(Integer a) { `return a + a;`int b = a; return b + b;` }", PROVED, NULL},
    {"unboxing checks for null", "void f(Integer a) { `int b = a;`` }", DIVERGES(1), NULL},
    {"a parsed box", "void f(String s) { `Integer.valueOf(s);`` }", DIVERGES(1), NULL},

    {"abs, min and max of ints",
     "int f(int a, int b) { `Math.abs(a); "
     "Math.min(a, b);`` return Math.max(a, b) `+ Math.max(a, b)`* 2`; }",
     PROVED, NULL},
    {"of doubles",
     "double f(double a, double b) { `Math.min(a, b); Math.max(a, b); "
     "return Math.abs(a) + Math.abs(a);`double c = Math.abs(a); return c + c;` }",
     PROVED, NULL},
    {"abs may be negative", "boolean f(int a) { return `Math.abs(a) >= 0`true`; }", DIVERGES(1),
     NULL},
    {"min is not max", "long f(long a, long b) { return Math.`min`max`(a, b); }", DIVERGES(1),
     NULL},
    {"absExact throws", "void f(int a) { `Math.absExact(a);`` }", DIVERGES(1), NULL},
    {"a string's equals runs no code",
     "boolean f(String s, Object o) { `s.equals(o);`` return s.equals(o); }", PROVED, NULL},
    {"an object's does", "boolean f(Object p, Object o) { `p.equals(o);`` return p.equals(o); }",
     DIVERGES(1), NULL},
    {"a string's hash stays",
     "int f(String s) { return `s.hashCode() + s.hashCode()`2 * s.hashCode()`; }", PROVED, NULL},
    {"an object's class stays",
     "boolean f(Object o) { `return o.getClass() == o.getClass();`o.getClass(); return true;` }",
     PROVED, NULL},

    {"a builder and a concatenation",
     "String f(String s, int i) { return `new "
     "StringBuilder().append(s).append('=').append(i).toString()`s + \"=\" + i`; }",
     PROVED, NULL},
    {"of integers",
     "String f(byte a, short b, long c) { return `new "
     "StringBuilder().append(a).append(b).append(c).toString()`\"\" + a + b + c`; }",
     PROVED, NULL},
    {"of floats",
     "String f(float a, double b) { return `new "
     "StringBuilder().append(a).append(b).toString()`\"\" + a + b`; }",
     PROVED, NULL},
    {"of a char and a boolean",
     "String f(char a, boolean b) { return `new "
     "StringBuilder(\"<\").append(a).append(b).toString()`\"<\" + a + b`; }",
     PROVED, NULL},
    {"of objects",
     "String f(Object a, Object b) { return `new "
     "StringBuilder(\"<\").append(a).append(b).toString()`\"<\" + a + b`; }",
     PROVED, NULL},
    {"of a box", "String f(int a) { return \"<\" + `(Integer) a`a`; }", PROVED, NULL},
    {"of constants",
     "String f(String s) { int i = -1; long l = 1L << 40; char c = 'c'; boolean b = true; "
     "Object n = null; return s + `i + l + c + b + n`\"-11099511627776ctruenull\"`; }",
     PROVED, NULL},
    {"of a recipe's own marks",
     "String f(String s) { return `new "
     "StringBuilder().append(\"\\1\\2\").append(s).toString()`\"\\1\\2\" + s`; }",
     PROVED, NULL},
    {"in two steps",
     "String f(String s, int i) { `String t = s + i; return t + s;`return s + i + s;` }", PROVED,
     NULL},
    {"a char is no number", "String f(char a) { return \"\" + `a`(int) a`; }", DIVERGES(1), NULL},
    {"a float is no double", "String f(float a) { return \"\" + `a`(double) a`; }", DIVERGES(1),
     NULL},
    {"numbers are added first", "String f(int a, int b) { return `\"\" + a + b`a + b + \"\"`; }",
     DIVERGES(1), NULL},
    {"pieces keep their order", "String f(String a, String b) { return `a + b`b + a`; }",
     DIVERGES(1), NULL},
    {"objects are written in order",
     "void f(Object a, Object b) { String s = `\"\" + a + b`\"\" + b + a`; }", DIVERGES(1), NULL},
    {"an object is written each time",
     "String f(Object a) { `return \"<\" + a + a;`String s = String.valueOf(a); "
     "return \"<\" + s + s;` }",
     DIVERGES(1), NULL},
    {"a builder does not start with null",
     "String f(String s) { return `new StringBuilder(s).append(1).toString()`s + 1`; }",
     DIVERGES(1), NULL},
    {"a number is its capacity",
     "String f() { int i = 5; return `new StringBuilder(i).append('.').toString()`i + \".\"`; }",
     DIVERGES(1), NULL},
    {"an array is appended by content",
     "String f(char[] a) { return `new StringBuilder(\"<\").append(a).toString()`\"<\" + a`; }",
     DIVERGES(1), NULL},
    {"a builder shows its capacity",
     "Object f() { return new StringBuilder`(\"a\")`().append(\"a\")`; }", DIVERGES(1), NULL},
    {"a builder is shared",
     "String f() { StringBuilder a = new StringBuilder(\"<\"), b = a; b.append(1); "
     "return `a`new StringBuilder(\"<\")`.toString(); }",
     DIVERGES(1), NULL},
    {"valueOf in a concatenation",
     "String f(Object a, int b) { return \"<\" + `String.valueOf(a) + String.valueOf(b)`a + "
     "b`; }",
     PROVED, NULL},
    {"valueOf a string is that string",
     "String f() { String s = \"s\"; return `String.valueOf((Object) s)`s`; }", PROVED, NULL},
    {"valueOf null is not", "String f(String s) { return `String.valueOf((Object) s)`s`; }",
     DIVERGES(1), NULL},
    {"valueOf an object may be null", "String f(Object a) { return `String.valueOf(a)`\"\" + a`; }",
     DIVERGES(1), NULL},
    {"valueOf a boolean is a literal",
     "String f(boolean a) { return `String.valueOf(a)`new "
     "StringBuilder().append(a).toString()`; }",
     DIVERGES(1), NULL},
    {"an empty builder and an empty concatenation",
     "String f(String a, String b) { return `new "
     "StringBuilder().append(a).append(b).toString()`a + b`; }",
     PROVED, NULL},
};

int main(void) {
  return cases_run("jdk", (Cases){CASES_OF(CASES), .frame = FRAME, .check = execution_check});
}
