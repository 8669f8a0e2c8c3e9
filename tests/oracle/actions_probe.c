/* $WIDGETS plain libXt widgets w0, w1, ... whose translations come from resources.
 * actions_probe.py is its twin. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <X11/Intrinsic.h>
#include <X11/Shell.h>
#include <X11/StringDefs.h>
#include <X11/Xatom.h>

enum { SIDE = 10, COLUMNS = 50 };

static void log_call(Widget widget, XEvent *event, String *words, Cardinal *count)
{
    printf("%s %d ", XtName(widget), event->type);
    for (Cardinal i = 0; i < *count; i++)
        printf("[%s]", words[i]);
    printf("\n");
    fflush(stdout);
}

static void answer_ping(Widget shell, XtPointer unused, XEvent *event, Boolean *go_on)
{
    if (event->type != ClientMessage)
        return;
    XEvent pong = *event;
    pong.xclient.window = RootWindowOfScreen(XtScreen(shell));
    XSendEvent(XtDisplay(shell), pong.xclient.window, False, SubstructureNotifyMask, &pong);
}

int main(int argc, char **argv)
{
    static XtActionsRec actions[] = {{"Log", log_call}};
    XtAppContext app;
    Widget shell = XtOpenApplication(&app, "Probe", NULL, 0, &argc, argv, NULL,
                                     applicationShellWidgetClass, NULL, 0);
    XtAppAddActions(app, actions, XtNumber(actions));
    Widget board = XtVaCreateManagedWidget("board", compositeWidgetClass, shell,
                                           XtNwidth, SIDE * COLUMNS, XtNheight, SIDE * COLUMNS, NULL);
    for (int i = 0; i < atoi(getenv("WIDGETS")); i++) {
        char name[16];
        snprintf(name, sizeof name, "w%d", i);
        fprintf(stderr, "%s\n", name);
        XtVaCreateManagedWidget(name, widgetClass, board, XtNx, i % COLUMNS * SIDE,
                                XtNy, i / COLUMNS * SIDE, XtNwidth, SIDE, XtNheight, SIDE,
                                XtNborderWidth, 0, NULL);
    }
    fprintf(stderr, "realize\n");
    XtAddEventHandler(shell, NoEventMask, True, answer_ping, NULL);
    XtRealizeWidget(shell);
    Display *display = XtDisplay(shell);
    long pid = getpid();
    XChangeProperty(display, XtWindow(shell), XInternAtom(display, "_NET_WM_PID", False),
                    XA_CARDINAL, 32, PropModeReplace, (unsigned char *) &pid, 1);
    XtAppMainLoop(app);
}
