<?xml version="1.0" encoding="UTF-8"?>
<!-- ArchUnit logs each class it reads, through the Logback that comes with the distribution. -->
<configuration>
  <root level="OFF"/>
</configuration>
