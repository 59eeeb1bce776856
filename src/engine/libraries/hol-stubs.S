/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A stand-in for each function of the libraries in meson.build, for x86-64. The first call of one
 * has hol_stub_resolve() load the library. Each is in a section of its own, so that the linker
 * keeps only those that are used. */

#include <cet.h>

/* Calls @target, with the address of the real symbol in %r11 and the caller's arguments in place. */
.macro stub label, name, library, target
        .section .data.stub.\name, "aw"
        .balign 8
.Lstub_\name:                           /* a HolStub */
        .quad 0
        .asciz "\name", "\library"

        .section .text.stub.\name, "ax"
\label:
        _CET_ENDBR
        mov .Lstub_\name(%rip), %r11
        test %r11, %r11
        jz 1f
        jmp *\target
1:      lea .Lstub_\name(%rip), %r11
        call resolve
        jmp \label
.endm

.macro function name, library
        .globl \name
        .hidden \name
        .type \name, @function
        stub \name, \name, "\library", %r11
.endm

.macro pointer name, library
        .globl \name
        .hidden \name
        stub .Lcall_\name, \name, "\library", (%r11)
        .section .data.pointer.\name, "aw"
        .balign 8
\name:  .quad .Lcall_\name
.endm

/* Calls hol_stub_resolve (%r11), and keeps every register that can hold an argument. */
        .text
resolve:
        .irp register, rax, rdi, rsi, rdx, rcx, r8, r9
        push %\register
        .endr
        sub $136, %rsp
        .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        movups %xmm\i, 16 * \i(%rsp)
        .endr

        mov %r11, %rdi
        call hol_stub_resolve

        .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        movups 16 * \i(%rsp), %xmm\i
        .endr
        add $136, %rsp
        .irp register, r9, r8, rcx, rdx, rsi, rdi, rax
        pop %\register
        .endr
        ret

#include "hol-stub-list.h"

        .section .note.GNU-stack, "", @progbits
