package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.vm.HotSpotVm;
import dev.tenon.ir.Compression;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/** The offsets, encodings and switches of the running VM that lowering uses often, read once. */
final class Layout {
  private static @Nullable Layout instance;

  final HotSpotVm vm;

  // Objects.
  final @Nullable Compression compression;
  final boolean compactHeaders;
  final boolean narrowClasses;
  final long classBase;
  final int classShift;
  final int classWord;
  final int markClassShift;
  final int arrayLength;
  final int alignment;
  private final int[] arrayBases = new int[Storage.values().length];

  // Classes.
  final int mirror;
  final int superCheckOffset;
  final int secondaryCache;
  final int secondarySupers;
  final int secondaryBitmap;
  final int hashSlot;
  final int elementClass;

  // Threads.
  final int currentThread;
  final int tlabTop;
  final int tlabEnd;
  final int lockStackTop;
  final int exceptionObject;
  final int exceptionPc;

  // The code cache.
  final long codeStart;
  final long codeEnd;

  // The collector.
  final boolean g1;
  final boolean conditionalCardMark;
  final boolean newObjectsNeedNoBarriers;
  final long cardTable;
  final int cardShift;
  final int dirtyCard;

  private Layout(HotSpotVm vm) {
    this.vm = vm;
    compression =
        vm.isSet("UseCompressedOops")
            ? new Compression(
                data("Universe_narrow_oop_base"), (int) data("Universe_narrow_oop_shift"))
            : null;
    compactHeaders = vm.isSet("UseCompactObjectHeaders");
    narrowClasses = vm.isSet("UseCompressedClassPointers");
    classBase = data("Universe_narrow_klass_base");
    classShift = (int) data("Universe_narrow_klass_shift");
    classWord = vm.offset("oopDesc::_metadata._klass");
    markClassShift = (int) vm.constant("markWord::klass_shift");
    arrayLength = (int) data("arrayOopDesc_length_offset_in_bytes");
    alignment = (int) vm.flag("ObjectAlignmentInBytes");
    for (Storage storage : Storage.values()) {
      if (storage != Storage.VOID && storage != Storage.NARROW) {
        arrayBases[storage.ordinal()] = vm.arrayBase(storage);
      }
    }

    mirror = vm.offset("Klass::_java_mirror");
    superCheckOffset = vm.offset("Klass::_super_check_offset");
    secondaryCache = vm.offset("Klass::_secondary_super_cache");
    secondarySupers = vm.offset("Klass::_secondary_supers");
    secondaryBitmap = vm.offset("Klass::_secondary_supers_bitmap");
    hashSlot = vm.offset("Klass::_hash_slot");
    elementClass = vm.offset("ObjArrayKlass::_element_klass");

    currentThread = vm.offset("JavaThread::_vthread");
    tlabTop = vm.offset("Thread::_tlab") + vm.offset("ThreadLocalAllocBuffer::_top");
    tlabEnd = vm.offset("Thread::_tlab") + vm.offset("ThreadLocalAllocBuffer::_end");
    lockStackTop = vm.offset("JavaThread::_lock_stack") + vm.offset("LockStack::_top");
    exceptionObject = vm.offset("JavaThread::_exception_oop");
    exceptionPc = vm.offset("JavaThread::_exception_pc");

    codeStart = vm.value("CodeCache::_low_bound");
    codeEnd = vm.value("CodeCache::_high_bound");

    g1 = vm.isSet("UseG1GC");
    conditionalCardMark = vm.isSet("UseCondCardMark");
    newObjectsNeedNoBarriers = vm.isSet("ReduceInitialCardMarks");
    cardTable = data("cardtable_start_address");
    cardShift = (int) data("cardtable_shift");
    dirtyCard = (int) vm.constant("CardTable::dirty_card");
  }

  static synchronized Layout of(HotSpotVm vm) {
    if (instance == null) {
      instance = new Layout(vm);
    }
    return instance;
  }

  private long data(String name) {
    return vm.value("CompilerToVM::Data::" + name);
  }

  /** The offset of an array's first element. */
  int arrayBase(Storage element) {
    return arrayBases[element.ordinal()];
  }

  /** How a value of a Java type is kept on the heap. */
  Storage onHeap(Storage storage) {
    return storage == Storage.REF && compression != null ? Storage.NARROW : storage;
  }

  /** The base-two logarithm of an array element's size. */
  int scale(Storage element) {
    return Integer.numberOfTrailingZeros(onHeap(element).bytes());
  }
}
