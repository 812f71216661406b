package winnow.recorder.probe;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

class ProbePlanTest {
  @Test
  void eachBlockHasAProbeAndTheEntryStandsForTheFirst() {
    assertEquals("[{0, 1}, {2, 3}, {4, 5}]", covered(ProbePlan.byBlock(sign(0, 20))));
  }

  @Test
  void rewrittenCodeIsMatchedToTheClassFileByLine() {
    ProbePlan plan = ProbePlan.byLine(sign(3, 20), sign(0, 20));
    assertEquals("[{0, 1}, {0, 1, 2, 3}, {0, 1, 2, 3}, {4, 5}]", covered(plan));
  }

  @Test
  void rewrittenCodeWithOtherLinesCountsAsAWhole() {
    assertEquals("[{0, 1, 2, 3, 4, 5}]", covered(ProbePlan.byLine(sign(0, 21), sign(0, 20))));
  }

  @Test
  void jacocosCodeIsMatchedToTheClassFileByBlock() {
    assertEquals(
        "[{0, 1}, {2, 3}, {4, 5}]", covered(ProbePlan.ofRewritten(flagged(0), sign(0, 20))));
  }

  @Test
  void jacocosCodeWithAnotherAgentsInItIsNot() {
    assertEquals("[{0, 1, 2, 3, 4, 5}]", covered(ProbePlan.ofRewritten(flagged(1), sign(0, 20))));
  }

  @Test
  void aHandlerThatCoversItselfIsChargedToTheEntry() {
    MethodNode method = new MethodNode(Opcodes.ACC_STATIC, "f", "(I)I", null, null);
    Label start = new Label();
    Label handler = new Label();
    Label end = new Label();
    method.visitTryCatchBlock(start, end, handler, null);
    method.visitLabel(start);
    method.visitInsn(Opcodes.RETURN);
    method.visitLabel(handler);
    method.visitInsn(Opcodes.ATHROW);
    method.visitLabel(end);
    assertEquals("[{0, 1}]", covered(ProbePlan.byBlock(new Blocks(method))));
  }

  /** What JaCoCo makes of {@link #sign} if it flags the jump, less the lines. */
  private static Blocks flagged(int foreignInstructions) {
    MethodNode method = new MethodNode(Opcodes.ACC_STATIC, "f", "(I)I", null, null);
    Label next = new Label();
    Label last = new Label();
    method.visitMethodInsn(Opcodes.INVOKESTATIC, "Sign", "$jacocoInit", "()[Z", false);
    method.visitVarInsn(Opcodes.ASTORE, 1);
    method.visitVarInsn(Opcodes.ILOAD, 0);
    method.visitJumpInsn(Opcodes.IFLT, next);
    method.visitVarInsn(Opcodes.ALOAD, 1);
    method.visitInsn(Opcodes.ICONST_0);
    method.visitInsn(Opcodes.ICONST_1);
    method.visitInsn(Opcodes.BASTORE);
    method.visitJumpInsn(Opcodes.GOTO, last);
    method.visitLabel(next);
    for (int i = 0; i < foreignInstructions; i++) {
      method.visitInsn(Opcodes.NOP);
    }
    method.visitInsn(Opcodes.ICONST_M1);
    method.visitInsn(Opcodes.IRETURN);
    method.visitLabel(last);
    method.visitInsn(Opcodes.ICONST_1);
    method.visitInsn(Opcodes.IRETURN);
    return new Blocks(method);
  }

  private static String covered(ProbePlan plan) {
    assertEquals(plan.covered.size(), plan.sites.size());
    return plan.covered.toString();
  }

  /**
   * {@code if (n < 0) return -1;} on line 10, then {@code return 1;}, after another agent's code.
   */
  private static Blocks sign(int foreignInstructions, int lastLine) {
    MethodNode method = new MethodNode(Opcodes.ACC_STATIC, "f", "(I)I", null, null);
    for (int i = 0; i < foreignInstructions; i++) {
      method.visitInsn(Opcodes.NOP);
    }
    Label first = new Label();
    Label last = new Label();
    method.visitLabel(first);
    method.visitLineNumber(10, first);
    method.visitVarInsn(Opcodes.ILOAD, 0);
    method.visitJumpInsn(Opcodes.IFGE, last);
    method.visitInsn(Opcodes.ICONST_M1);
    method.visitInsn(Opcodes.IRETURN);
    method.visitLabel(last);
    method.visitLineNumber(lastLine, last);
    method.visitInsn(Opcodes.ICONST_1);
    method.visitInsn(Opcodes.IRETURN);
    return new Blocks(method);
  }
}
