#include "runner.hpp"

namespace qixel::python {
namespace {

template <class Take>
void take_gil_or_sleep(const Take& take) noexcept {
  try {
    take();
  } catch (...) {
    while (true) {
      std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }
}

}  // namespace

ReleasedGil::~ReleasedGil() {
  take_gil_or_sleep([this] { PyEval_RestoreThread(state_); });
}

HeldGil::HeldGil() noexcept {
  take_gil_or_sleep([this] { state_ = PyGILState_Ensure(); });
}

Runner::~Runner() {
  if (display_.is_valid()) {
    const nb::error_scope keep_pending_error;
    Py_XDECREF(PyObject_CallMethod(display_.ptr(), "close", nullptr));
    PyErr_Clear();
  }
}

void Runner::report(const char* label, SetProgress progress) {
  const HeldGil acquire;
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
