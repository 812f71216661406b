package oracle.generate;

/** What a piece of code may do, beyond computing on parameters and constants. */
enum Permission {
  /** Read local variables. */
  LOCALS,
  /** Read plain fields that need no null check. */
  HEAP,
  /** Call, throw, allocate and write to the heap. */
  EFFECTS,
  /** Write local variables. */
  ASSIGN,
  RETURN,
  /** Break out of the enclosing loop, or continue it. */
  JUMP
}
