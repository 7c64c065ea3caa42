<?xml version="1.0" encoding="UTF-8"?>
<!-- The boot shim without a manifest: on the boot class path, one would hide the application's. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>boot</id>
  <formats>
    <format>zip</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <dependencySets>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>dev.tenon:boot</include>
      </includes>
      <unpack>true</unpack>
      <unpackOptions>
        <excludes>
          <exclude>META-INF/MANIFEST.MF</exclude>
        </excludes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
