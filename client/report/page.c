// page.c: the bundled page, as the C string `report_page`.
__asm__(".section .rodata\n"
        ".global report_page\n"
        "report_page:\n"
        ".incbin \"" PAGE_FILE "\"\n"
        ".byte 0\n"
        ".previous\n");
