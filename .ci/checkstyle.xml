<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Likely bugs, dead code, names and sizes. Layout is left to google-java-format. -->
<module name="Checker">
  <module name="SuppressWarningsFilter"/>
  <module name="FileLength">
    <property name="max" value="600"/>
  </module>
  <module name="TreeWalker">
    <module name="SuppressWarningsHolder"/>

    <module name="CovariantEquals"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="MissingOverride"/>
    <module name="NeedBraces"/>
    <module name="NoFinalizer"/>
    <module name="StringLiteralEquality"/>

    <module name="AvoidStarImport"/>
    <module name="RedundantImport"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>

    <module name="ArrayTypeStyle"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="ModifierOrder"/>
    <module name="OneTopLevelClass"/>
    <module name="ParameterName"/>
    <module name="TypeName"/>
    <module name="UpperEll"/>

    <module name="MethodLength">
      <property name="max" value="100"/>
    </module>
  </module>
</module>
