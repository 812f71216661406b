package oracle;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import oracle.execute.MethodName;
import oracle.execute.Place;

/** A line of prove-bench's output. The lists are null where there was no proof. */
record Change(
    @SerializedName("class") String className,
    String method,
    String descriptor,
    String kind,
    String verdict,
    String cause,
    long microseconds,
    List<Divergence> divergences,
    @SerializedName("matched_calls") List<Call> matchedCalls) {

  record Call(String callee) {}

  record Divergence(List<Instruction> places, String receiver, String text) {}

  record Instruction(
      @SerializedName("class") String className, String method, String descriptor, int pc) {
    Place place() {
      return new Place(new MethodName(className, method + descriptor), pc);
    }
  }

  MethodName name() {
    return new MethodName(className, method + descriptor);
  }

  boolean hasProof() {
    return matchedCalls != null;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    text.append(String.join(" ", kind, className + "." + method, verdict, cause));
    for (Divergence divergence : hasProof() ? divergences : List.<Divergence>of()) {
      text.append("\n  ").append(divergence.text).append(", at");
      divergence.places.forEach(at -> text.append(' ').append(at.method).append('+').append(at.pc));
      text.append(divergence.receiver.isEmpty() ? "" : ", for " + divergence.receiver);
    }
    return text.toString();
  }
}
