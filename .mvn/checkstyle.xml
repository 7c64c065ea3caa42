<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- What neither the formatter nor Error Prone looks at. -->
<module name="Checker">
  <module name="BeforeExecutionExclusionFileFilter">
    <property name="fileNamePattern" value="module-info\.java$"/>
  </module>
  <module name="FileLength">
    <property name="max" value="600"/>
  </module>
  <module name="JavadocPackage"/>
  <module name="SuppressionSingleFilter">
    <property name="checks" value="JavadocPackage|MissingJavadocType"/>
    <property name="files" value="[\\/]src[\\/]test[\\/]"/>
  </module>
  <!-- Each member of the API has Javadoc. ApiTest holds this list to the packages that are exported as API. -->
  <module name="SuppressionSingleFilter">
    <property name="id" value="api"/>
    <property name="files" value="^(?!.*/src/main/java/dev/tenon/(ir|ir/text|ir/verify|model|plugin|code|count|explain|analysis|codegen/(emit|link|mir|pass|select)|target/(x86|aarch64)(/asm|/emit|/link)?|phase/reshaping|interpreter|testkit|conformance|embed|gpu)/\w+\.java$)"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="EmptyCatchBlock"/>
    <module name="JavadocVariable">
      <property name="id" value="api"/>
      <property name="accessModifiers" value="public, protected"/>
      <property name="tokens" value="VARIABLE_DEF"/>
    </module>
    <module name="MethodLength">
      <property name="max" value="150"/>
    </module>
    <module name="MissingJavadocMethod">
      <property name="id" value="api"/>
      <property name="scope" value="protected"/>
      <property name="tokens" value="METHOD_DEF, CTOR_DEF"/>
    </module>
    <module name="MissingJavadocType"/>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>
    <module name="OneTopLevelClass"/>
    <module name="PackageName"/>
    <module name="TodoComment">
      <property name="format" value="\b(TODO|FIXME|XXX)\b"/>
    </module>
    <module name="TypeName"/>
    <module name="UpperEll"/>
  </module>
</module>
