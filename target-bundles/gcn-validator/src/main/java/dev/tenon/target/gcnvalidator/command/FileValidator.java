package dev.tenon.target.gcnvalidator.command;

import dev.tenon.elf.BadFileException;
import dev.tenon.elf.ElfReader;
import dev.tenon.platform.CodeValidator;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.object.CodeObject;
import dev.tenon.target.gcnisa.text.MirSyntaxException;
import dev.tenon.target.gcnisa.text.MirText;
import dev.tenon.target.gcnvalidator.Report;
import dev.tenon.target.gcnvalidator.Validator;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Validates a code object, or machine IR as text. */
@Component
public final class FileValidator implements CodeValidator {
  @Override
  public String target() {
    return "gcn";
  }

  @Override
  public Verdict validate(String fileName, byte[] file, @Nullable String cpu, boolean json) {
    Chip chip = cpu == null ? null : chip(cpu);
    Report report = new Report();
    try {
      String text = new String(file, StandardCharsets.UTF_8);
      if (ElfReader.isElf(file) || text.indexOf(0) >= 0 || text.isEmpty()) {
        Validator.check(read(file, chip), report);
      } else {
        MirText.parse(text, chip).forEach(kernel -> Validator.check(kernel, report));
      }
    } catch (BadFileException unusable) {
      throw new Unusable(fileName, String.valueOf(unusable.getMessage()), unusable);
    } catch (MirSyntaxException unusable) {
      throw new Unusable(fileName + ":" + unusable.place(), unusable.reason(), unusable);
    }
    return new Verdict(json ? report.json() : report.text(), report.errors(), report.warnings());
  }

  /** With a chip, the bytes are read as that one would. */
  private static CodeObject read(byte[] file, @Nullable Chip chip) {
    CodeObject object = CodeObject.read(file);
    if (object.routines().isEmpty()) {
      throw new BadFileException("the code object has no code");
    }
    return chip == null
        ? object
        : new CodeObject(
            chip,
            object.xnack() && chip.has(Feature.XNACK),
            object.ecc(),
            object.linked(),
            object.routines(),
            object.segments());
  }

  private static Chip chip(String name) {
    return Chip.named(name)
        .orElseThrow(
            () -> new Unusable("--cpu " + name, "the chips are " + List.of(Chip.values()), null));
  }
}
