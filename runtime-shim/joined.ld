/* Joins the sections of each kind in a relocatable link. */
SECTIONS {
  .text : { *(.text .text.*) }
  .gcc_except_table : { *(.gcc_except_table .gcc_except_table.*) }
  .rodata : { *(.rodata .rodata.*) }
  .data.rel.ro : { *(.data.rel.ro .data.rel.ro.*) }
  .data : { *(.data .data.*) }
  .bss : { *(.bss .bss.*) }
}
