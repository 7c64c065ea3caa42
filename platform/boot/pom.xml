<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tenon</groupId>
    <artifactId>tenon</artifactId>
    <version>${revision}</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>boot</artifactId>
  <description>The JVMCI compiler that HotSpot finds, and the loader of the platform.</description>

  <properties>
    <bnd.instructions>Premain-Class: dev.tenon.boot.Agent</bnd.instructions>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <arg>--add-modules=jdk.internal.vm.ci</arg>
            <arg>--add-exports=jdk.internal.vm.ci/jdk.vm.ci.services=ALL-UNNAMED</arg>
            <arg>--add-exports=jdk.internal.vm.ci/jdk.vm.ci.runtime=ALL-UNNAMED</arg>
            <arg>--add-exports=jdk.internal.vm.ci/jdk.vm.ci.meta=ALL-UNNAMED</arg>
            <arg>--add-exports=jdk.internal.vm.ci/jdk.vm.ci.code=ALL-UNNAMED</arg>
            <arg>--add-exports=jdk.internal.vm.ci/jdk.vm.ci.hotspot=ALL-UNNAMED</arg>
          </compilerArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
