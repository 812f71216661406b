package oracle.generate;

import java.util.Set;

/** A production of the grammar, in both versions. In a plain form they are the same. */
record Rule(String name, String sort, Set<Permission> needs, Template before, Template after) {
  Rule reversed(String newName) {
    return new Rule(newName, sort, needs, after, before);
  }
}
