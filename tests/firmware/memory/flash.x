/* Keeps only what the entry symbol needs, so that the output's size is its flash. */
SECTIONS {
  .flash 0 : { *(.text .text.* .rodata .rodata.*) }
  .ram : { *(.data .data.* .bss .bss.*) }
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab.* .defmt.*) }
}
ASSERT(SIZEOF(.ram) == 0, "it uses static RAM");
