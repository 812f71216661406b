package oracle.execute;

/** A method, as the JVM names it. The signature is its name and then its descriptor. */
public record MethodName(String owner, String signature) {}
