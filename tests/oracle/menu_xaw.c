/* The first menu and a dialog of tests/xaw/popups_probe.py, and a submenu, on libXaw.
 * For each line of input it handles all events, and reports as xmines_xaw.c does. */

#include <stdio.h>
#include <stdlib.h>
#include <X11/Intrinsic.h>
#include <X11/StringDefs.h>
#include <X11/Shell.h>
#include <X11/Xaw/Dialog.h>
#include <X11/Xaw/Form.h>
#include <X11/Xaw/MenuButton.h>
#include <X11/Xaw/SimpleMenu.h>
#include <X11/Xaw/SmeBSB.h>
#include <X11/Xaw/SmeLine.h>

static void drain(XtAppContext app, Display *display)
{
    for (XSync(display, False); XtAppPending(app); XSync(display, False))
        XtAppProcessEvent(app, XtIMAll);
}

int main(int argc, char **argv)
{
    XtAppContext app;
    Widget shell = XtAppInitialize(&app, "Probe", NULL, 0, &argc, argv, NULL, NULL, 0);
    Widget form = XtCreateManagedWidget("form", formWidgetClass, shell, NULL, 0);
    Widget button = XtCreateManagedWidget("fruit", menuButtonWidgetClass, form, NULL, 0);
    Widget menu = XtCreatePopupShell("menu", simpleMenuWidgetClass, button, NULL, 0);
    Widget more = XtCreatePopupShell("more", simpleMenuWidgetClass, menu, NULL, 0);
    Widget sure = XtCreatePopupShell("sure", transientShellWidgetClass, shell, NULL, 0);
    Widget dialog = XtCreateManagedWidget("dialog", dialogWidgetClass, sure, NULL, 0);
    Widget windowed[] = {shell, button, menu, more, dialog};
    const char *names[] = {"apple", "line", "banana", "cherry"};

    for (Cardinal i = 0; i < XtNumber(names); i++)
        XtCreateManagedWidget(
            names[i], i == 1 ? smeLineObjectClass : smeBSBObjectClass, menu, NULL, 0);
    XtCreateManagedWidget("ask", smeBSBObjectClass, more, NULL, 0);
    XtCreateManagedWidget("tell", smeBSBObjectClass, more, NULL, 0);
    XtRealizeWidget(shell);
    XtRealizeWidget(sure);
    while (getchar() != EOF) {
        drain(app, XtDisplay(shell));
        for (Cardinal i = 0; i < XtNumber(windowed); i++)
            printf("%s\twindow\t%lu\n", XtName(windowed[i]), XtWindow(windowed[i]));
        printf("\n");
        fflush(stdout);
    }
    return EXIT_SUCCESS;
}
