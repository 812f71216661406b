package winnow.recorder.link;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import org.junit.jupiter.api.Test;

class AgentOptionTest {
  @Test
  void leavesTheOtherOptionsAsTheyWere() {
    AgentOption agent = AgentOption.find("-Da='b c'\t-javaagent:/w.jar=/run -ea", "/run");
    assertEquals("/w.jar", agent.jar);
    assertEquals("-Da='b c' -ea", agent.others);
    assertEquals("", AgentOption.find("-javaagent:/w.jar=/run", "/run").others);
  }

  @Test
  void readsQuotesAsTheJvmDoes() {
    AgentOption agent = AgentOption.find("-ea \"-javaagent:/a b.jar=/r\"'\"'\"n\"", "/r\"n");
    assertEquals("/a b.jar", agent.jar);
    assertEquals("-ea", agent.others);
  }

  @Test
  void findsOnlyTheAgentOfThatRun() {
    assertNull(AgentOption.find(null, "/run"));
    assertNull(AgentOption.find("-javaagent:/w.jar=/run2 -Da=/run", "/run"));
    assertNull(AgentOption.find("-Da='b -javaagent:/w.jar=/run'", "/run"));
  }
}
