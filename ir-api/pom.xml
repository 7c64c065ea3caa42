<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tenon</groupId>
    <artifactId>tenon</artifactId>
    <version>${revision}</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>ir-api</artifactId>
  <description>The IR, the class model and the plug-in interfaces.</description>

  <properties>
    <bnd.instructions>-exportcontents: dev.tenon.ir.fold;dev.tenon.platform;${bnd.internal}</bnd.instructions>
  </properties>
</project>
