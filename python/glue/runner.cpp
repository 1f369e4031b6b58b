#include "runner.hpp"

namespace qixel::python {

Runner::~Runner() {
  if (display_.is_valid()) {
    const nb::error_scope keep_pending_error;
    Py_XDECREF(PyObject_CallMethod(display_.ptr(), "close", nullptr));
    PyErr_Clear();
  }
}

void Runner::report(const char* label, SetProgress progress) {
  const nb::gil_scoped_acquire acquire;
  if (PyErr_CheckSignals() != 0) {
    throw nb::python_error();
  }
  if (!std::exchange(reported_, true)) {
    display_ = package_member("qixel._progress", "Progress")(
        options.progress.is_valid() ? options.progress : nb::bool_(true));
  }
  display_.attr("update")(label, progress.done, progress.total);
  due_ = Clock::now() + kBetweenReports;
}

void Runner::share(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count > 1 && !pool_) {
    pool_.emplace(options.threads > 0 ? options.threads : available_cores());
  }
  pool_ ? pool_->run(count, task) : serial_for(count, task);
}

}  // namespace qixel::python
