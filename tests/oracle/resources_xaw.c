/* Prints "widget class<TAB>name<TAB>class<TAB>type" for each resource of the real classes. */

#include <stdio.h>
#include <stdlib.h>
#include <X11/Intrinsic.h>
#include <X11/Shell.h>
#include <X11/Xaw/AsciiSink.h>
#include <X11/Xaw/AsciiSrc.h>
#include <X11/Xaw/AsciiText.h>
#include <X11/Xaw/Dialog.h>
#include <X11/Xaw/MenuButton.h>
#include <X11/Xaw/MultiSink.h>
#include <X11/Xaw/MultiSrc.h>
#include <X11/Xaw/Scrollbar.h>
#include <X11/Xaw/SimpleMenu.h>
#include <X11/Xaw/SmeBSB.h>
#include <X11/Xaw/SmeLine.h>
#include <X11/Xaw/Tip.h>

static void print(const char *owner, const char *suffix, XtResourceList list, Cardinal count)
{
    for (Cardinal i = 0; i < count; i++)
        printf("%s%s\t%s\t%s\t%s\n", owner, suffix, list[i].resource_name, list[i].resource_class,
               list[i].resource_type);
}

static void print_class(const char *name, WidgetClass class)
{
    XtResourceList list;
    Cardinal count;

    XtInitializeWidgetClass(class); /* before this, the list lacks what is inherited */
    XtGetResourceList(class, &list, &count);
    print(name, "", list, count);
    XtGetConstraintResourceList(class, &list, &count);
    print(name, "Constraints", list, count);
}

int main(int argc, char **argv)
{
    XtAppContext app;

    XtAppInitialize(&app, "Resources", NULL, 0, &argc, argv, NULL, NULL, 0);
    print_class("Core", coreWidgetClass);
    print_class("ApplicationShell", applicationShellWidgetClass);
    print_class("TransientShell", transientShellWidgetClass);
    print_class("OverrideShell", overrideShellWidgetClass);
    print_class("Simple", simpleWidgetClass);
    print_class("Label", labelWidgetClass);
    print_class("Command", commandWidgetClass);
    print_class("MenuButton", menuButtonWidgetClass);
    print_class("Form", formWidgetClass);
    print_class("Dialog", dialogWidgetClass);
    print_class("Text", asciiTextWidgetClass);
    print_class("AsciiSink", asciiSinkObjectClass);
    print_class("AsciiSrc", asciiSrcObjectClass);
    print_class("MultiSink", multiSinkObjectClass);
    print_class("MultiSrc", multiSrcObjectClass);
    print_class("SimpleMenu", simpleMenuWidgetClass);
    print_class("SmeBSB", smeBSBObjectClass);
    print_class("SmeLine", smeLineObjectClass);
    print_class("Scrollbar", scrollbarWidgetClass);
    print_class("Tip", tipWidgetClass);
    return EXIT_SUCCESS;
}
