package dev.tenon.cli;

import picocli.CommandLine.Command;

/** The commands on GPU code objects. */
@Command(
    name = "gcn",
    description = "Work with code objects for AMD GPUs.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {GcnRunCommand.class, GcnValidateCommand.class})
final class GcnCommand {}
