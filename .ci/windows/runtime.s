# The symbols that code for Microsoft's toolchain expects, and MinGW's libraries lack.

    .text
    .globl __chkstk
__chkstk:                       # Touches each page of a large stack frame.
    jmp ___chkstk_ms

    .data
    .globl _fltused, "??_7type_info@@6B@"
_fltused:                       # Only their addresses are used.
"??_7type_info@@6B@":
    .quad 0
