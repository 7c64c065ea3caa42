import ch.qos.logback.classic.spi.LogbackServiceProvider;
import ch.qos.logback.core.status.Status;
import ch.qos.logback.core.status.StatusListener;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.runtime.JVMCI;
import org.apache.felix.framework.Felix;
import org.osgi.framework.Bundle;
import org.osgi.framework.launch.Framework;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.xml.sax.SAXException;
import org.xml.sax.SAXNotRecognizedException;
import org.xml.sax.SAXNotSupportedException;

/**
 * An application with its own Felix, SLF4J and Logback, all set up by system properties. It logs
 * what it can see of them, before and after its hot method has been compiled.
 */
public final class Landlord {
  private static final int TOP_TIER = 4;

  private static int statuses;
  private static int providers;
  private static int parserFactories;

  private Landlord() {}

  /** Named by {@code logback.statusListenerClass}. */
  public static final class Listener implements StatusListener {
    @Override
    public void addStatusEvent(Status status) {
      statuses++;
    }
  }

  /** Named by {@code slf4j.provider}. */
  public static final class Provider extends LogbackServiceProvider {
    public Provider() {
      providers++;
    }
  }

  /** Named by {@code javax.xml.parsers.SAXParserFactory}. */
  public static final class Parsers extends SAXParserFactory {
    private final SAXParserFactory standard = SAXParserFactory.newDefaultInstance();

    public Parsers() {
      parserFactories++;
    }

    @Override
    public SAXParser newSAXParser() throws ParserConfigurationException, SAXException {
      standard.setNamespaceAware(isNamespaceAware());
      return standard.newSAXParser();
    }

    @Override
    public void setFeature(String name, boolean value)
        throws ParserConfigurationException, SAXNotRecognizedException, SAXNotSupportedException {
      standard.setFeature(name, value);
    }

    @Override
    public boolean getFeature(String name)
        throws ParserConfigurationException, SAXNotRecognizedException, SAXNotSupportedException {
      return standard.getFeature(name);
    }
  }

  public static void main(String[] arguments) throws Exception {
    // Felix's own thread would keep a failed run alive.
    Thread.setDefaultUncaughtExceptionHandler(
        (_, failure) -> {
          failure.printStackTrace();
          System.exit(1);
        });
    Map<Object, Object> properties = properties();
    Logger log = LoggerFactory.getLogger("landlord");
    Framework felix = new Felix(properties);
    felix.start();
    Bundle tenant = felix.getBundleContext().installBundle("file:" + arguments[0]);
    tenant.start();
    report(log, felix, tenant);

    Method hot = Landlord.class.getDeclaredMethod("mix", long.class);
    var host = JVMCI.getRuntime().getHostJVMCIBackend().getMetaAccess();
    long patience = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
    while (!((HotSpotResolvedJavaMethod) host.lookupJavaMethod(hot))
        .hasCompiledCodeAtLevel(TOP_TIER)) {
      if (System.nanoTime() - patience > 0) {
        log.error("no top-tier code came");
        System.exit(1);
      }
      work();
      Thread.sleep(20);
    }
    log.info("top-tier code answers {}", work());

    tenant.update();
    report(log, felix, tenant);
    log.info("properties changed: {}", !properties.equals(properties()));
    felix.stop();
    log.info("Felix stopped: {}", felix.waitForStop(0).getType());
  }

  private static void report(Logger log, Framework felix, Bundle tenant) throws Exception {
    // Reading a bundle's URL back from text takes the VM's one URL handler factory.
    try (InputStream entry =
        URI.create(tenant.getEntry("lease.txt").toString()).toURL().openStream()) {
      log.info("lease: {}", new String(entry.readAllBytes(), StandardCharsets.UTF_8));
    }
    for (Bundle bundle : felix.getBundleContext().getBundles()) {
      log.info("{} is in state {}", bundle.getSymbolicName(), bundle.getState());
    }
    log.debug("this is below the configured level");
    log.info("{} providers, {} parser factories", providers, parserFactories);
    log.info("the status listener was told: {}", statuses > 0);
    log.info("sees Tenon's libraries: {}", ClassLoader.getSystemResource("org/snakeyaml") != null);
  }

  private static Map<Object, Object> properties() {
    Map<Object, Object> properties = new TreeMap<>(System.getProperties());
    properties.remove("user.timezone"); // The JDK sets it when it is first needed.
    return properties;
  }

  private static long work() {
    long sum = 0;
    for (int i = 0; i < 50_000; i++) {
      sum = mix(sum + i);
    }
    return sum;
  }

  private static long mix(long value) {
    return (value ^ value >>> 29) * 0x9E3779B97F4A7C15L;
  }
}
