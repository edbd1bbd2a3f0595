; A tiny door. It says its command line, and answers each key with that key in brackets.
; Q quits. When the carrier drops it writes SAVED.TXT. With -DUART it drives the chip itself.

        cpu     186
        org     100h

%ifdef UART
        mov     dx, 3FCh
        mov     al, 3
        out     dx, al
%else
        mov     ah, 04h
        xor     dx, dx
        int     14h
        cmp     ax, 1954h
        jne     quit
%endif
        mov     si, hello
        call    say
        mov     si, 81h
        call    say
        mov     si, art
        call    say
again:  call    status
        test    al, 80h
        jz      save
        test    ah, 1
        jz      again
        call    receive
        cmp     al, 'Q'
        je      quit
        mov     [answer + 1], al
        mov     si, answer
        call    say
        jmp     again
save:   mov     ah, 3Ch
        xor     cx, cx
        mov     dx, saved
        int     21h
quit:   mov     ax, 4C00h
        int     21h

say:    lodsb
        cmp     al, 13
        je      .done
        call    send
        jmp     say
.done:  ret

%ifdef UART
status: mov     ah, 01h                 ; the sysop's keyboard, as doors do
        int     16h
        mov     dx, 3FDh
        in      al, dx
        mov     ah, al
        inc     dx
        in      al, dx
        ret
receive:
        mov     dx, 3F8h
        in      al, dx
        ret
send:   mov     ah, al
        mov     dx, 3FDh
.wait:  in      al, dx
        test    al, 20h
        jz      .wait
        mov     dx, 3F8h
        mov     al, ah
        out     dx, al
        ret
%else
status: mov     ah, 03h
        jmp     fossil
receive:
        mov     ah, 02h
        jmp     fossil
send:   mov     ah, 01h
fossil: xor     dx, dx
        int     14h
        ret
%endif

hello:  db      "Hello", 13
art:    db      " ", 0DBh, 0FFh, 0DBh, 13
answer: db      "[ ]", 13
saved:  db      "SAVED.TXT", 0
