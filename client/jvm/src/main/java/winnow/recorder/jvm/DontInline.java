package winnow.recorder.jvm;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Has the JIT compile a method once, and not again into each hooked or probed caller: the tests'
 * own code waits for the same compiler. The build renames this to HotSpot's annotation, which
 * classes on the boot path may use.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface DontInline {}
