/* Stands in for another system's Python.h, with only what the public headers use. */
#ifdef __cplusplus
extern "C" {
#endif
typedef struct _object PyObject;
extern PyObject *PyExc_AttributeError, *PyExc_ImportError;
void *PyCapsule_Import(const char *name, int no_block);
int PyErr_ExceptionMatches(PyObject *kind);
PyObject *PyErr_Format(PyObject *kind, const char *format, ...);
#ifdef __cplusplus
}
#endif
