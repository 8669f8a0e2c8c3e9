/* The widget tree of xmines on the real libXt and libXaw.
 *
 * For each line on standard input it prints "path<TAB>key<TAB>value" lines and an empty line.
 * Build with -DVERSION='"..."'.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <X11/IntrinsicP.h>
#include <X11/Shell.h>
#include <X11/StringDefs.h>
#include <X11/Xaw/AsciiText.h>
#include <X11/Xaw/Command.h>
#include <X11/Xaw/Form.h>

typedef struct { int cell_size, rows, columns, mines; } Settings;

static XrmOptionDescRec options[] = {
    {"-cellsize", ".cellSize", XrmoptionSepArg, NULL},
    {"-rows", ".rows", XrmoptionSepArg, NULL},
    {"-columns", ".columns", XrmoptionSepArg, NULL},
    {"-mines", ".mines", XrmoptionSepArg, NULL},
    {"-seed", ".seed", XrmoptionSepArg, NULL},
};

#define NUMBER(name, class, field, usual) \
    {name, class, XtRInt, sizeof(int), XtOffsetOf(Settings, field), XtRImmediate, (XtPointer)usual}

static XtResource resources[] = {
    NUMBER("cellSize", "CellSize", cell_size, 24),
    NUMBER("rows", "ArraySize", rows, 16),
    NUMBER("columns", "ArraySize", columns, 16),
    NUMBER("mines", "Mines", mines, -1),
};

static XtResource stretch_resource = {
    "stretch", "Stretch", XtRBoolean, sizeof(Boolean), 0, XtRImmediate, False};

static void ignore(Widget w, XEvent *event, String *parameters, Cardinal *count) {}

static XtActionsRec actions[] = {
    {"DrawCell", ignore}, {"MovePlayer", ignore}, {"MarkMined", ignore}, {"MarkSafe", ignore},
    {"Step", ignore}, {"Scroll", ignore}, {"Hint", ignore}, {"Restart", ignore},
    {"Info", ignore}, {"Quit", ignore}, {"Menu", ignore}, {"Walk", ignore},
};

static XtAppContext app;
static Widget shell, form, field;
static Dimension field_width;

static Widget add(const char *name, WidgetClass class) {
    return XtCreateManagedWidget(name, class, form, NULL, 0);
}

static void add_title(void) {
    Widget title = add("title", labelWidgetClass);
    char *label, *mark, text[1024];
    XtVaGetValues(title, XtNlabel, &label, NULL);
    if ((mark = strstr(label, "%v"))) {
        snprintf(text, sizeof text, "%.*s%s%s", (int)(mark - label), label, VERSION, mark + 2);
        XtVaSetValues(title, XtNlabel, text, NULL);
    }
}

static void build(Settings settings) {
    const char *counters[] = {"move", "hint", "safe", "mine"};
    int cells = settings.rows * settings.columns;
    Widget *grid = calloc(cells, sizeof(Widget));
    char name[32];

    form = XtCreateManagedWidget("form", formWidgetClass, shell, NULL, 0);
    add_title();
    add("info", commandWidgetClass);
    add("countlabel", labelWidgetClass);
    add("mineinputcount", asciiTextWidgetClass);
    add("restart", commandWidgetClass);
    add("hint", commandWidgetClass);
    add("quit", commandWidgetClass);
    for (int i = 0; i < 4; i++) {
        sprintf(name, "%slabel", counters[i]);
        add(name, labelWidgetClass);
        sprintf(name, "%scount", counters[i]);
        XtVaSetValues(add(name, labelWidgetClass), XtNlabel, "0", NULL);
    }
    XtVaSetValues(add("message", labelWidgetClass), XtNlabel, "No mines nearby", NULL);
    field = add("cell", formWidgetClass);
    for (int i = 0; i < cells; i++) {
        int row = i / settings.columns, column = i % settings.columns;
        sprintf(name, "R%dC%d", row, column);
        grid[i] = XtVaCreateManagedWidget(name, coreWidgetClass, field,
            XtNwidth, settings.cell_size, XtNheight, settings.cell_size,
            XtNfromHoriz, column ? grid[i - 1] : NULL,
            XtNfromVert, row ? grid[i - settings.columns] : NULL,
            XtNleft, XawChainLeft, XtNright, XawChainLeft, NULL);
    }
    free(grid);
    add("timelabel", labelWidgetClass);
    XtVaSetValues(add("time", labelWidgetClass), XtNlabel, "0", NULL);
}

/* Xaw has no such constraint: widen each child that has it to the Form's right margin. */
static void stretch_children(void) {
    CompositePart *family = &((CompositeWidget)form)->composite;
    int margin;
    XtVaGetValues(form, XtNdefaultDistance, &margin, NULL);
    field_width = field->core.width;
    for (Cardinal i = 0; i < family->num_children; i++) {
        Widget child = family->children[i];
        int width = form->core.width - margin - child->core.x - 2 * child->core.border_width;
        Boolean stretch;
        XtGetApplicationResources(child, &stretch, &stretch_resource, 1, NULL, 0);
        if (stretch)
            XtVaSetValues(child, XtNwidth, width, NULL);
    }
}

static void print_text(const char *path, Widget w, const char *name) {
    char *text = NULL;
    XtVaGetValues(w, name, &text, NULL);
    if (!text)
        return;
    printf("%s\t%s\t", path, name);
    for (; *text; text++)
        putchar(*text == '\n' ? '\v' : *text);
    putchar('\n');
}

static void print_dimension(const char *path, Widget w, const char *name) {
    Dimension value = 0xFFFF;
    XtVaGetValues(w, name, &value, NULL);
    if (value != 0xFFFF)
        printf("%s\t%s\t%d\n", path, name, value);
}

static void print_int(const char *path, Widget w, const char *name, const char **words) {
    int value = -9999;
    XtVaGetValues(w, name, &value, NULL);
    if (value != -9999 && words)
        printf("%s\t%s\t%s\n", path, name, words[value]);
    else if (value != -9999)
        printf("%s\t%s\t%d\n", path, name, value);
}

static void print_tree(Widget w, const char *path) {
    const char *edges[] = {"ChainTop", "ChainBottom", "ChainLeft", "ChainRight", "Rubber"};
    const char *justifications[] = {"left", "center", "right"};
    const char *sides[] = {XtNleft, XtNright, XtNtop, XtNbottom};
    int x = w->core.x, width = w->core.width;

    if (w == field) { /* centred in its room */
        x += (width - field_width) / 2;
        width = field_width;
    }
    printf("%s\twindow\t%lu\n", path, XtWindow(w));
    printf("%s\tbox\t%d %d %d %d %d\n", path, x, w->core.y, width, w->core.height,
           w->core.border_width);
    if (XtParent(w) == form || w == form || w == shell) {
        print_text(path, w, w == shell ? XtNtitle : XtNlabel);
        print_text(path, w, XtNiconName);
        print_dimension(path, w, XtNinternalWidth);
        print_dimension(path, w, XtNinternalHeight);
        print_dimension(path, w, XtNhighlightThickness);
        print_int(path, w, XtNdefaultDistance, NULL);
        print_int(path, w, XtNhorizDistance, NULL);
        print_int(path, w, XtNvertDistance, NULL);
        if (XtIsSubclass(w, labelWidgetClass))
            print_int(path, w, XtNjustify, justifications);
        for (int i = 0; i < 4 && w != field; i++)
            print_int(path, w, sides[i], edges);
    }
    for (Cardinal i = 0; XtIsComposite(w) && i < ((CompositeWidget)w)->composite.num_children; i++) {
        Widget child = ((CompositeWidget)w)->composite.children[i];
        char below[512];
        snprintf(below, sizeof below, "%s.%s", path, XtName(child));
        if (XtIsWidget(child))
            print_tree(child, below);
    }
}

static void settle(void) {
    for (XSync(XtDisplay(shell), False); XPending(XtDisplay(shell)); XSync(XtDisplay(shell), False))
        XtAppProcessEvent(app, XtIMXEvent);
}

static void report(XtPointer closure, int *source, XtInputId *id) {
    char byte;
    if (read(*source, &byte, 1) != 1)
        exit(0);
    settle();
    print_tree(shell, XtName(shell));
    putchar('\n');
    fflush(stdout);
}

/* Without a language procedure, Xt ignores -xnllanguage. This one needs no installed locale. */
static String language(Display *display, String asked, XtPointer closure) {
    return *asked ? asked : getenv("LANG");
}

int main(int argc, char **argv) {
    Settings settings;
    XtSetLanguageProc(NULL, language, NULL);
    shell = XtOpenApplication(&app, "XMines", options, XtNumber(options), &argc, argv, NULL,
                              applicationShellWidgetClass, NULL, 0);
    if (argc > 1)
        return 1;
    XtAppAddActions(app, actions, XtNumber(actions));
    XtGetApplicationResources(shell, &settings, resources, XtNumber(resources), NULL, 0);
    build(settings);
    XtRealizeWidget(shell);
    stretch_children();
    XtAppAddInput(app, 0, (XtPointer)XtInputReadMask, report, NULL);
    XtAppMainLoop(app);
}
