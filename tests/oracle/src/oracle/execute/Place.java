package oracle.execute;

/** An instruction of the old version. */
public record Place(MethodName method, int pc) {}
