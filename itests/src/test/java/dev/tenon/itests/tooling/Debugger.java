package dev.tenon.itests.tooling;

import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.LocalVariable;
import com.sun.jdi.Location;
import com.sun.jdi.Method;
import com.sun.jdi.StackFrame;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.LocatableEvent;
import com.sun.jdi.event.VMStartEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.EventRequestManager;
import dev.tenon.itests.jit.Programs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** A JVM that runs {@code tooling.Debugged} and connects to this one over the loopback address. */
final class Debugger implements AutoCloseable {
  private static final long PATIENCE = TimeUnit.MINUTES.toMillis(5);

  private final String name;
  private final ProcessBuilder builder;
  private final Process process;
  private VirtualMachine vm;
  private EventSet stopped;
  private ThreadReference thread;

  /** Starts the JVM, and attaches before the program has paused for the first time. */
  Debugger(String name, List<String> tenonOptions, List<String> javaArguments) throws Exception {
    this.name = name;
    ListeningConnector connector =
        Bootstrap.virtualMachineManager().listeningConnectors().stream()
            .filter(each -> each.name().equals("com.sun.jdi.SocketListen"))
            .findFirst()
            .orElseThrow();
    Map<String, Connector.Argument> arguments = connector.defaultArguments();
    arguments.get("localAddress").setValue("127.0.0.1");
    arguments.get("port").setValue("0");
    arguments.get("timeout").setValue(Long.toString(PATIENCE));
    String address = connector.startListening(arguments);
    String port = address.substring(address.lastIndexOf(':') + 1);
    List<String> java = new ArrayList<>(javaArguments);
    java.addFirst("-agentlib:jdwp=transport=dt_socket,address=127.0.0.1:" + port);
    builder = Tooled.launch(name, tenonOptions, java.toArray(String[]::new));
    process = builder.start();
    try {
      vm = connector.accept(arguments);
      breakAtPauses();
    } catch (Exception | AssertionError failure) {
      close();
      throw failure;
    } finally {
      connector.stopListening(arguments);
    }
  }

  private void breakAtPauses() throws Exception {
    next(VMStartEvent.class);
    ClassPrepareRequest loading = vm.eventRequestManager().createClassPrepareRequest();
    loading.addClassFilter("tooling.Debugged$Cases");
    request(_ -> loading);
    thread = next(ClassPrepareEvent.class).thread();
    request(all -> all.createBreakpointRequest(method("Debugged$Cases", "pause").location()));
  }

  VirtualMachine vm() {
    return vm;
  }

  /** The program's main thread. */
  ThreadReference thread() {
    return thread;
  }

  Method method(String holder, String method) {
    return vm.classesByName("tooling." + holder).getFirst().methodsByName(method).getFirst();
  }

  /** Enables a request, whose events stop their own thread. */
  EventRequest request(Function<EventRequestManager, EventRequest> create) {
    EventRequest request = create.apply(vm.eventRequestManager());
    request.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
    request.enable();
    return request;
  }

  /** Lets the program run up to its next event, which must be of this type. */
  <T extends Event> T next(Class<T> type) throws InterruptedException {
    if (stopped != null) {
      stopped.resume();
    }
    stopped = vm.eventQueue().remove(PATIENCE);
    assertNotNull(stopped, "no event came");
    return assertInstanceOf(type, stopped.iterator().next(), "see " + builder.redirectError());
  }

  /** Runs to the next pause, and gives the events on the way there. */
  List<LocatableEvent> untilPause() throws InterruptedException {
    List<LocatableEvent> events = new ArrayList<>();
    while (true) {
      LocatableEvent event = next(LocatableEvent.class);
      if (event instanceof BreakpointEvent && nameOf(event.location()).equals("pause")) {
        return events;
      }
      events.add(event);
    }
  }

  static String nameOf(Location location) {
    return location.method().name();
  }

  StackFrame frame(String method) throws Exception {
    return thread.frames().stream()
        .filter(frame -> nameOf(frame.location()).equals(method))
        .findFirst()
        .orElseThrow();
  }

  /** The variables that are in scope in a method's frame, by name. */
  String locals(String method) throws Exception {
    StackFrame frame = frame(method);
    Map<String, String> locals = new TreeMap<>();
    for (LocalVariable variable : frame.visibleVariables()) {
      String value = String.valueOf(frame.getValue(variable));
      locals.put(variable.name(), value.startsWith("instance of") ? "object" : value);
    }
    return locals.toString();
  }

  /** Lets the program end, which must have found nothing amiss. */
  void finish() throws Exception {
    stopped.resume();
    Tooled.passed(name, Programs.await(builder, process));
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
