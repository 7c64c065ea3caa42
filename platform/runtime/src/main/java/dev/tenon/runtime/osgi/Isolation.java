package dev.tenon.runtime.osgi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.hooks.weaving.WeavingHook;
import org.osgi.framework.hooks.weaving.WovenClass;

/**
 * Keeps the application's system properties away from Felix and Declarative Services. Both fall
 * back on those for any setting that their configuration lacks, so each gets a value here.
 */
final class Isolation implements WeavingHook {
  private static final String XML_READER = "org.apache.felix.scr.impl.BundleComponentActivator";

  private Isolation() {}

  /** A framework configuration for the caller to add to. */
  static Map<String, Object> configuration() {
    Map<String, Object> settings = new HashMap<>();
    settings.put(Constants.FRAMEWORK_SYSTEMCAPABILITIES, environments());
    settings.put(Constants.FRAMEWORK_SYSTEMCAPABILITIES_EXTRA, "");
    settings.put("felix.bundlecodesource.usecachedurls", "false");
    settings.put("felix.resolver.log.level", "0");
    settings.put("felix.systempackages.calculate.uses", "false");
    settings.put("felix.systempackages.substitution", "false");
    settings.put("ds.cache.metadata", "false");
    settings.put("ds.commands.enabled", "false");
    settings.put("ds.delayed.keepInstances", "false");
    settings.put("ds.factory.enabled", "false");
    settings.put("ds.global.extender", "false");
    settings.put("ds.info.service", "false");
    settings.put("ds.lock.timeout.milliseconds", "5000");
    settings.put("ds.log.extension", "false");
    settings.put("ds.service.changecount.timeout", "5000");
    settings.put("ds.showerrors", "true");
    settings.put("ds.showtrace", "false");
    settings.put("ds.stop.timeout.milliseconds", "60000");
    return settings;
  }

  /**
   * Makes Declarative Services, which must not have started, use the JDK's XML parser. It has no
   * setting for that, and would look for the application's parser and register no component.
   */
  static void pinXmlParser(BundleContext framework) {
    framework.registerService(WeavingHook.class, new Isolation(), null);
  }

  /** Renames {@code SAXParserFactory.newInstance} in the constant pool: a length, then the text. */
  @Override
  public void weave(WovenClass type) {
    if (type.getClassName().equals(XML_READER)) {
      type.setBytes(
          new String(type.getBytes(), ISO_8859_1)
              .replace("\0\13newInstance", "\0\22newDefaultInstance")
              .getBytes(ISO_8859_1));
    }
  }

  /** The Java releases whose bundles can run here. */
  private static String environments() {
    StringBuilder releases = new StringBuilder("1.0,1.1,1.2,1.3,1.4,1.5,1.6,1.7,1.8");
    for (int release = 9; release <= Runtime.version().feature(); release++) {
      releases.append(',').append(release);
    }
    StringJoiner capabilities = new StringJoiner(",");
    for (String name : List.of("JavaSE", "JavaSE/compact1", "JavaSE/compact2", "JavaSE/compact3")) {
      capabilities.add(
          "osgi.ee;osgi.ee=\"" + name + "\";version:List<Version>=\"" + releases + "\"");
    }
    return capabilities.toString();
  }
}
