package winnow.recorder.execution;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import winnow.recorder.link.ProtoWriter;
import winnow.recorder.link.Schema;

class OutcomeTest {
  @ParameterizedTest
  @EnumSource
  void isNumberedAsInTheSchema(Outcome outcome) throws Exception {
    ProtoWriter result = new ProtoWriter().number(2, outcome.number);
    assertEquals("outcome: OUTCOME_" + outcome, Schema.decode("TestResult", result));
  }

  @ParameterizedTest
  @EnumSource
  void passesOnlyIfEveryPartDoesAndFailsIfAnyDoes(Outcome part) {
    assertEquals(part == Outcome.PASSED, Outcome.PASSED.and(part) == Outcome.PASSED);
    assertEquals(Outcome.PASSED.and(part), part.and(Outcome.PASSED));
    assertEquals(Outcome.FAILED, part.and(Outcome.FAILED));
    assertEquals(part, part.and(null));
  }
}
