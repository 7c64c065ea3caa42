<?xml version="1.0" encoding="UTF-8"?>
<!-- The sources of every jar of Tenon's that ships, in one jar for an IDE to attach. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>sources</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <moduleSets>
    <moduleSet>
      <useAllReactorProjects>true</useAllReactorProjects>
      <excludes>
        <exclude>dev.tenon:hotspot-testkit</exclude>
      </excludes>
      <sources>
        <includeModuleDirectory>false</includeModuleDirectory>
        <fileSets>
          <fileSet>
            <directory>src/main/java</directory>
          </fileSet>
        </fileSets>
      </sources>
    </moduleSet>
  </moduleSets>
</assembly>
